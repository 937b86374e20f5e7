# The robot mirrors basic emotions. One that is not listed takes its valence's expression.
version: 1
positive: hap
negative: ang
neutral: neu
surprise: sur
sadness: sad
fear: sad
