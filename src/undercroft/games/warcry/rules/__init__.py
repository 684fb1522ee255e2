"""The rulebook, a file to a chapter.

An action has two functions side by side: `<name>_refusal`, which reads only what is known and
says why it cannot be done, and `<name>`, which does it. `legality` and `play` choose among them.
"""
