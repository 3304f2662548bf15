# Evaluates each pull request on a team's evalconsole server. Copy it to .github/workflows/, and see docs/automation.md.
name: Evaluate the agent

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  evaluate:
    # Pull requests from forks get no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Pull requests share the staging agent, so they take turns. Without `queue`, each would cancel the one that waits.
    concurrency:
      group: evaluate-staging
      queue: max
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install evalconsole
        env:
          PACKAGE: ${{ vars.EVALCONSOLE_PACKAGE }} # the address of a wheel, or git+https://…@TAG
        run: pip install "$PACKAGE"

      # Deploy the pull request's agent to the address of the environment "staging" here.

      - name: Run the test cases
        env:
          SERVER: ${{ vars.EVALCONSOLE_SERVER }}
          EVALCONSOLE_TOKEN: ${{ secrets.EVALCONSOLE_TOKEN }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
        run: >-
          evalconsole run --url "$SERVER" --agent support --environment staging
          --name "Pull request $NUMBER" --build "$COMMIT" --repeats 3
          --min-pass-rate 90% --not-worse-than-baseline
          --find-issues --summary summary.md --junit results.xml

      - name: Post the summary
        if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat summary.md >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file summary.md --edit-last --create-if-none

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('results.xml') != '' }}
        with:
          name: evaluation-results
          path: results.xml
