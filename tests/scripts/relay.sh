#!/bin/sh
# Given to --python in the place of an interpreter, so that a test can play the student's file.
# It names two pipes and the class, which is its last argument, in the pipe `calls`. Then it copies
# questions into the one and answers out of the other.
for class; do :; done
mkfifo "$$.questions" "$$.answers"
echo "$$ $class" >calls
cat "$$.answers" &
exec cat >"$$.questions"
