# What the robot shows for each valence: the mapping of the CCCNN paper.
version: 1
positive: hap
negative: ang
neutral: neu
