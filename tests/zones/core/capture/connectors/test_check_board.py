import pytest
from django.core.management import CommandError, call_command


def test_a_board_is_shown_with_no_database(simulator, capsys):
    board = simulator.add_board("workday", "Blue Kettle", jobs=4)
    board.add(title="Chef\x1b[2J")
    call_command("check_board", board.url, ads=2)
    shown = capsys.readouterr().out
    assert "Postings: 5. The listing is complete." in shown
    assert ("Chef [2J" in shown, board.details) == (True, 2)
    board.gone = True
    with pytest.raises(CommandError, match="No such board"):
        call_command("check_board", board.url)
