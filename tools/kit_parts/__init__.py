"""The parts of the teacher's kit, which tools/build_kit.py puts together."""
