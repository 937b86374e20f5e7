<?xml version="1.0" encoding="UTF-8"?>
<application>
    <name>emotionModule_gazebo_person</name>
    <description>Beside Gazebo, with the person taken from a webcam or a video.</description>

    <!-- The source may be a webcam's index, a video or a recording; with none, it is the sample clip. -->
    <module>
        <name>emotion-module</name>
        <parameters>camera --name /emotionCamera --source 0</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>emotion-module</name>
        <parameters>run --robot icubSim --camera /emotionCamera</parameters>
        <node>localhost</node>
    </module>
    <!-- On the simulator's clock, these would stall whenever it is paused. -->
    <module>
        <name>emotionInterface</name>
        <parameters>--name /icubSim/face/emotions --context faceExpressions --from emotions.ini</parameters>
        <node>localhost</node>
        <environment>YARP_CLOCK=</environment>
        <!-- It can hang if it is stopped while the module is still setting a neutral face. -->
        <ensure><wait when="stop">2</wait></ensure>
    </module>
    <module>
        <name>emotion-module</name>
        <parameters>face --name /emotionFace</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>yarpview</name>
        <parameters>--name /emotionView/camera --x 0 --y 0 --autosize</parameters>
        <node>localhost</node>
        <environment>YARP_CLOCK=</environment>
    </module>
    <module>
        <name>yarpview</name>
        <parameters>--name /emotionView/face --x 660 --y 0 --autosize</parameters>
        <node>localhost</node>
        <environment>YARP_CLOCK=</environment>
    </module>

    <connection>
        <from>/emotionCamera</from>
        <to>/emotionModule/image:i</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/face:o</from>
        <to>/icubSim/face/emotions/in</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/icubSim/face/emotions/out</from>
        <to>/emotionFace/raw:i</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/image:o</from>
        <to>/emotionView/camera</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionFace/image:o</from>
        <to>/emotionView/face</to>
        <protocol>fast_tcp</protocol>
    </connection>
</application>
