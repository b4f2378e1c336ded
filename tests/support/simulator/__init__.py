"""Every platform's public interface, simulated on loopback. Import the `simulator` fixture in a conftest.py.

    board = simulator.add_board("workday", "Blue Kettle", jobs=50)  # any of PLATFORMS
    add_board(board.url)
    board.remove(board.add(title="Pastry Chef").id)  # a job's id is its ad's source_id
    board.fail("429", after=1)  # one of FAULTS, for the second list request from here on
    board.gone = True  # it answers as an unknown board does

It is a `Mirror`, so `serve` adds any other page and `requests` holds what was asked.
"""

from tests.support.simulator.boards import FAULTS, Board, Job
from tests.support.simulator.server import PLATFORMS, Simulator, running_simulator, simulator

__all__ = ["FAULTS", "PLATFORMS", "Board", "Job", "Simulator", "running_simulator", "simulator"]
