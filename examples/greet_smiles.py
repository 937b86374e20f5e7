"""A YARP client that greets each person once, when they first smile.

Start the module, then: python examples/greet_smiles.py
"""

import time

import yarp

yarp.Network.init()
port = yarp.BufferedPortBottle()
port.setStrict()  # or the port would keep only the newest of several events
port.open("/greeter/events:i")
try:
    if not yarp.Network.connect("/emotionModule/events:o", port.getName()):
        raise SystemExit("the module is not running")
    greeted = set()  # someone who is back within `memory` seconds has their old id
    while True:
        event = port.read(False)  # a blocking read would not notice Ctrl-C
        if event is None:
            time.sleep(0.01)
            continue
        person = event.find("id").asInt32()
        is_positive = event.find("label").asString() == "positive"
        is_smile = is_positive and event.find("emotion").asString() != "surprise"
        if is_smile and person not in greeted:
            greeted.add(person)
            print(f"Hello, person {person}!", flush=True)
except KeyboardInterrupt:
    pass
finally:
    port.close()
