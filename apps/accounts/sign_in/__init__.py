"""How django-allauth signs people in here, by password or single sign-on."""
