from django.dispatch import Signal

# Both are sent with `agent` and `conversations`, in the transaction that stores them.
conversations_added = Signal()  # not for chats
conversations_changed = Signal()  # also with `only_masked`
