"""Writes the .npy files in this folder. The tests only read them."""

import os

import numpy as np

os.chdir(os.path.dirname(os.path.abspath(__file__)))
maze = np.array([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]])
shut = maze.copy()
shut[2, 2] = 1

for kind in "b1 u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8".split():
    for endian, sign in [("le", "<"), ("be", ">")][: 1 if kind[1] == "1" else 2]:
        for order in "CF":
            np.save(f"maze-{kind}-{endian}-{order}", maze.astype(sign + kind, order=order))
for kind in ["f2", "f4", "f8"]:
    np.save(f"tenths-{kind}", np.where(maze, 0.1, -2.7).astype(kind))
for version in [2, 3]:
    with open(f"version-{version}.npy", "wb") as file:
        np.lib.format.write_array(file, maze.astype("u1"), (version, 0))
for order in "CF":
    np.save(f"stack-{order}", np.stack([maze, shut, maze]).astype("i2", order=order))

crowded = np.zeros((3, 12, 12), "u1")
crowded[:, 1:] = 1
crowded[1] = np.arange(144).reshape(12, 12)
np.save("stack-bad", crowded)
np.save("long-numbers", maze + 2**60)
np.save("channels", np.stack([maze[:, :4]] * 2).astype("u1"))
np.save("objects", maze.astype(object))
np.save("strings", maze.astype("U1"))
np.save("complex", maze.astype("c8"))
np.save("structured", np.zeros((2, 2), [("wall", "u1")]))
np.save("empty", np.zeros((0, 5)))
for count in [0, 1, 4]:
    np.save(f"dimensions-{count}", np.zeros((2,) * count, "u1"))
np.savez("archive", maze=maze.astype("u1"))
