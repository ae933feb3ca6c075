"""Times the solvers from PyPI that are installed. Prints name, milliseconds and length for each.

The arguments are a job, a file of raw cells, and the side of a square of them.
"""
import importlib
import sys
import time


def installed(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def report(name, solve):
    times = []
    while len(times) < 9 and sum(times) < 1:
        began = time.perf_counter()
        steps = solve()
        times.append(time.perf_counter() - began)
    print(name, min(times) * 1e3, steps, sep="\t")


def on_walls(file, size):
    """A byte a cell, 1 for wall."""
    walls = numpy.fromfile(file, numpy.uint8).reshape(size, size)
    start, end = (1, 0), (size - 2, size - 1)

    if nano := installed("nano_astar"):

        def nano_steps():
            found = nano.astar(walls, start, end, heuristic="manhattan", diagonal=False)
            return found and len(found[0]) - 1

        report("nano-astar", nano_steps)

    if pyastar := installed("pyastar2d"):
        weights = numpy.where(walls, numpy.inf, 1).astype(numpy.float32)

        def pyastar_steps():
            path = pyastar.astar_path(weights, start, end)
            return None if path is None else len(path) - 1

        report("pyastar2d", pyastar_steps)

    # These say only whether there is a path: 0 for yes.
    if cv2 := installed("cv2"):
        road = 1 - walls

        def labelled():
            labels = cv2.connectedComponents(road, connectivity=4)[1]
            return 0 if labels[start] == labels[end] else None

        def flooded():
            return 0 if cv2.floodFill(walls.copy(), None, start[::-1], 2, flags=4)[1][end] == 2 else None

        report("OpenCV connectedComponents", labelled)
        report("OpenCV floodFill", flooded)


def on_costs(file, size):
    """A float32 a cell."""
    costs = numpy.fromfile(file, numpy.float32).reshape(size, size)
    start, end = (0, 0), (size - 1, size - 1)

    def total(path):
        return costs[path[1:, 0], path[1:, 1]].sum(dtype=float)

    if pyastar := installed("pyastar2d"):
        report("pyastar2d", lambda: total(pyastar.astar_path(costs, start, end)))
    if dijkstra := installed("dijkstra3d"):
        # It reads an array in Fortran order, and would otherwise copy this one.
        field = numpy.asfortranarray(costs)
        for name, both in [("dijkstra3d", False), ("dijkstra3d, from both ends", True)]:
            report(name, lambda: total(dijkstra.dijkstra(field, start, end, bidirectional=both, connectivity=4)))


def on_stack(file, size):
    """A .npy file of many mazes, 1 for wall. The length is that of all their paths."""
    start, end = (1, 0), (size - 2, size - 1)

    if pyastar := installed("pyastar2d"):

        def loop():
            stack = numpy.where(numpy.load(file), numpy.float32("inf"), numpy.float32(1))
            return sum(len(pyastar.astar_path(weights, start, end)) - 1 for weights in stack)

        report("a Python loop over pyastar2d", loop)


numpy = installed("numpy") or sys.exit()
globals()["on_" + sys.argv[1]](sys.argv[2], int(sys.argv[3]))
