<?xml version="1.0" encoding="UTF-8"?>
<application>
    <name>emotionModule_ergocub</name>
    <description>On ergoCub, whose camera and ergoCubEmotions are already running.</description>

    <module>
        <name>emotion-module</name>
        <parameters>run --face_type ergocub</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>yarpview</name>
        <parameters>--name /emotionView/camera --x 0 --y 0 --autosize</parameters>
        <node>localhost</node>
    </module>

    <connection>
        <from>/depthCamera/rgbImage:o</from>
        <to>/emotionModule/image:i</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/face:o</from>
        <to>/ergoCubEmotions/rpc</to>
        <protocol>tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/image:o</from>
        <to>/emotionView/camera</to>
        <protocol>fast_tcp</protocol>
    </connection>
</application>
