<?xml version="1.0" encoding="UTF-8"?>
<application>
    <name>emotionModule_laptop</name>
    <description>With no robot: a video and a virtual face.</description>

    <!-- The source may be a webcam's index, a video or a recording; with none, it is the sample clip. -->
    <module>
        <name>emotion-module</name>
        <parameters>camera --name /emotionCamera</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>emotion-module</name>
        <parameters>run --robot laptop --camera /emotionCamera</parameters>
        <node>localhost</node>
    </module>
    <module>
        <name>emotionInterface</name>
        <parameters>--name /laptop/face/emotions --context faceExpressions --from emotions.ini</parameters>
        <node>localhost</node>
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
    </module>
    <module>
        <name>yarpview</name>
        <parameters>--name /emotionView/face --x 660 --y 0 --autosize</parameters>
        <node>localhost</node>
    </module>

    <connection>
        <from>/emotionCamera</from>
        <to>/emotionModule/image:i</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/emotionModule/face:o</from>
        <to>/laptop/face/emotions/in</to>
        <protocol>fast_tcp</protocol>
    </connection>
    <connection>
        <from>/laptop/face/emotions/out</from>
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
