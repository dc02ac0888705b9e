"""Installs the modules that the first message carries, and hands over to the last of them."""

import os
import sys


def main() -> None:
    # A student's own json.py or queue.py must not stand in for the standard one.
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != os.getcwd()]
    preloaded = set(sys.modules)
    import json
    import types

    start = json.loads(sys.stdin.buffer.readline().decode("utf-8"))
    package = "plyground_bridge"
    sys.modules[package] = types.ModuleType(package)
    for name, source in start.pop("modules"):
        module = types.ModuleType(f"{package}.{name}")
        module.__package__ = package
        sys.modules[module.__name__] = module
        exec(compile(source, f"<bridge {name}>", "exec"), module.__dict__)
    sys.modules[f"{package}.student"].make_importable(preloaded)
    sys.modules[f"{package}.serve"].serve(module.begin, start)


main()
