from evalconsole.cli.base import progress_bars
from evalconsole.cli.download_bar import DownloadBar


def test_each_download_states_its_size_at_once_and_has_a_bar_of_its_own(capsys):
    bars, small, large = progress_bars(), 550_000_000, 5_100_000_000
    bar, drawn = DownloadBar(bars), []
    for done, total in [(0, small), (5, small), (2 * 10**9, large), (large - 1, large)]:
        bar.show({"done": done, "total": total})
        drawn += [(task.completed, task.total) for task in bars.tasks]
    bar.show(None)
    assert (drawn, bars.tasks) == ([(0, small), (5, small), (2 * 10**9, large), (large - 1, None)], [])
    assert capsys.readouterr().err.splitlines() == [
        "Downloading for the built-in judge: 0 of 550 MB",
        "Downloading for the built-in judge: 2.0 of 5.1 GB",
        "Preparing the built-in judge (5.1 GB downloaded)",
    ]
