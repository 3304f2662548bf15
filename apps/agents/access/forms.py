from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models.functions import Lower

from apps.accounts.models import Team, User
from apps.agents.access.sharing import Holder, teams_to_choose
from apps.agents.models import Grant

EVERYONE = "everyone"


def offer_teams(form: forms.Form, user: User, help_text: str = "") -> None:
    """Adds `team` to a form that creates an agent, on a console that has teams."""
    if Team.objects.exists():
        own = list(user.teams.distinct())
        form.fields["team"] = forms.ChoiceField(
            label="Private to",
            choices=[*((team.name, team.name) for team in teams_to_choose(user)), ("", "Only me")],
            initial=own[0].name if len(own) == 1 else "",
            required=False,
            help_text=help_text or "Admins see every agent. You can share it later, under Access.",
        )


def key_of(holder: Holder) -> str:
    return f"{holder._meta.model_name}:{holder.pk}" if holder else EVERYONE


class GrantForm(forms.Form):
    role = forms.ChoiceField(choices=Grant.Role.choices, required=False)  # none takes the access away

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        teams, people = list(Team.objects.all()), list(User.objects.order_by(Lower("username")))
        self.holders: dict[str, Holder] = {key_of(holder): holder for holder in (None, *teams, *people)}
        active = [person for person in people if person.is_active or self.is_bound]
        groups: dict[str, Sequence[Holder]] = {"Teams": teams, "People": active}
        self.fields["holder"] = forms.ChoiceField(
            label="Team or person",
            error_messages={"required": "Choose a team or a person.", "invalid_choice": "That team has been deleted."},
            choices=[
                ("", "Choose…"),
                *((label, [(key_of(one), str(one)) for one in rows]) for label, rows in groups.items() if rows),
                (EVERYONE, "Everyone with an account"),
            ],
        )
