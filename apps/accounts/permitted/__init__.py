"""Who may do what: one line for each route and each API operation. Whatever has no line is refused to everyone.

"runs": READ,           whoever has access to the agent may look
"run-cancel": EDITORS,
"start_run": RUNNERS,   editors, also with a token that may only run
"settings": FORM,       viewers see the form, and editors save it
"people": ADMINS,
"metrics": OWN_CHECK,   no sign-in: the view checks a token itself

Each parameter of a path needs a line too, which says whose row it names.
"""

from apps.accounts.permitted.operations import OPERATIONS
from apps.accounts.permitted.parameters import OWNED, UNOWNED
from apps.accounts.permitted.routes import ROUTES

__all__ = ["OPERATIONS", "OWNED", "ROUTES", "UNOWNED"]
