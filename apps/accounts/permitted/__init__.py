"""Who may do what: one line for each route and each API operation. Whatever has no line is refused to everyone.

"runs": READ,           anyone who is signed in may look
"run-cancel": EDITORS,
"settings": FORM,       viewers see the form, and editors save it
"people": ADMINS,
"metrics": OWN_CHECK,   no sign-in: the view checks a token itself
"""

from apps.accounts.permitted.operations import OPERATIONS
from apps.accounts.permitted.routes import ROUTES

__all__ = ["OPERATIONS", "ROUTES"]
