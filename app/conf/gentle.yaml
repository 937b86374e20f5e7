# The robot is never angry: it answers every negative face with a sad one.
version: 1
positive: hap
negative: sad
neutral: neu
