from django.dispatch import Signal

# Sent with `run_id` in the transaction that completes or cancels a run. A receiver only queues a job, whose arguments
# hold that `run_id`.
run_ended = Signal()
result_reviewed = Signal()  # with `run_id`, once the review is stored
