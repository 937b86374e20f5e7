# How the action units correct the default recogniser: models/both.yaml.
version: 1
kind: both
credit: Javanese emotion videos (Arifin et al. 2022).
base: default
clips: javanese
