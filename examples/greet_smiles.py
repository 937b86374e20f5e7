"""A YARP client that reacts when the person in front of the robot starts to smile.

Start the module, then: python examples/greet_smiles.py
"""

import time

import yarp

yarp.Network.init()
port = yarp.BufferedPortBottle()
port.open("/greeter/emotion:i")
try:
    if not yarp.Network.connect("/emotionModule/emotion:o", port.getName()):
        raise SystemExit("the module is not running")
    was_smiling = False
    while True:
        message = port.read(False)  # a blocking read would not notice Ctrl-C
        if message is None:
            time.sleep(0.01)
            continue
        is_smiling = message.find("expression").asString() == "hap"
        if is_smiling and not was_smiling:
            print(f"Hello, person {message.find('attended').asInt32()}!", flush=True)
        was_smiling = is_smiling
except KeyboardInterrupt:
    pass
finally:
    port.close()
