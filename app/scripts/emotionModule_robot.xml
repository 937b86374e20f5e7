<?xml version="1.0" encoding="UTF-8"?>
<application>
    <name>emotionModule_robot</name>
    <description>On a real iCub, whose cameras and emotionInterface are already running.</description>

    <module>
        <name>emotion-module</name>
        <parameters>run --robot icub</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>yarpview</name>
        <parameters>--name /emotionView/camera --x 0 --y 0 --autosize</parameters>
        <node>localhost</node>
    </module>

    <connection>
        <from>/icub/cam/left</from>
        <to>/emotionModule/image:i</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/face:o</from>
        <to>/icub/face/emotions/in</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/image:o</from>
        <to>/emotionView/camera</to>
        <protocol>fast_tcp</protocol>
    </connection>
</application>
