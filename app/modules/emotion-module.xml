<?xml version="1.0" encoding="UTF-8"?>
<module>
    <name>emotion-module</name>
    <description>Reads a face and answers with the robot's own. Its first argument must be 'run'.</description>
    <version>0.2.0</version>
    <authors>
        <author email="">the emotion-module contributors</author>
    </authors>

    <arguments>
        <param default="emotionModule" required="no" desc="ResourceFinder context">context</param>
        <param default="emotionModule.ini" required="no" desc="settings file">from</param>
        <param default="cccnn" required="no" desc="which recogniser reads faces">recognizer</param>
        <param default="default" required="no" desc="cccnn: default, photographs, paper or an ONNX file">model</param>
        <param default="paper" required="no" desc="recognition to expression: paper, mirror, gentle or a YAML file">mapping</param>
        <param default="true" required="no" desc="compare each face with that person's own rest">baseline</param>
        <param default="0.55" required="no" desc="probability needed to leave neutral">confidence</param>
        <param default="1.2" required="no" desc="seconds to wait for a person out of sight">linger</param>
        <param default="nearest" required="no" desc="whom the robot answers, of several people">attention</param>
        <param default="10.0" required="no" desc="seconds for which an unseen person keeps id and rest">memory</param>
        <param default="live" required="no" desc="a study's condition: how the robot's face answers">response</param>
        <param default="3.0" required="no" desc="delayed: seconds by which the answer is late">delay</param>
        <param default="none" required="no" desc="yoked: the session whose robot is replayed">yoke</param>
        <param default="both" required="no" desc="what proposes new faces">detector</param>
        <param default="28" required="no" desc="smallest face, in pixels at 320x240">min_face</param>
        <param default="16" required="no" desc="most faces followed at once">max_faces</param>
        <param default="0.1" required="no" desc="seconds for which an unchanged face is not read again">reuse</param>
        <param default="action_units" required="no" desc="facs: the YAML file of weights and prototypes">units</param>
        <param default="20.0" required="no" desc="facs: how many times faster than the paper the layers react">time_scale</param>
        <param default="/emotionModule" required="no" desc="prefix of the module's ports">name</param>
        <param default="icub" required="no" desc="fills {robot} in port names">robot</param>
        <param default="left" required="no" desc="fills {eye}, and is named on gaze:o">eye</param>
        <param default="icub" required="no" desc="whose face it is, and whose usual ports the defaults mean">face_type</param>
        <param default="/{robot}/cam/{eye}" required="no" desc="camera to keep connected">camera</param>
        <param default="/{robot}/face/emotions/in" required="no" desc="face to keep connected">face</param>
        <param default="fast_tcp" required="no" desc="of the camera connection">carrier</param>
        <param default="true" required="no" desc="process frames from launch">autostart</param>
        <param default="false" required="no" desc="also move a classic head's eyelids, and keep any other's open">eyelids</param>
        <param default="1.5" required="no" desc="seconds without a frame before neutral">camera_timeout</param>
        <param default="none" required="no" desc="another folder whose files 'set' may name">folder</param>
        <param default="none" required="no" desc="where sessions are written">log_folder</param>
    </arguments>

    <data>
        <input>
            <type>Image</type>
            <port carrier="fast_tcp">/emotionModule/image:i</port>
            <required>yes</required>
            <description>Camera frames.</description>
        </input>
        <input>
            <type>rpc</type>
            <port carrier="tcp">/emotionModule/rpc</port>
            <required>no</required>
            <description>Commands; try 'help'.</description>
        </input>
        <output>
            <type>Bottle</type>
            <port carrier="tcp">/emotionModule/face:o</port>
            <description>Commands for emotionInterface.</description>
        </output>
        <output>
            <type>Bottle</type>
            <port carrier="tcp">/emotionModule/emotion:o</port>
            <description>What was read in each frame.</description>
        </output>
        <output>
            <type>Bottle</type>
            <port carrier="tcp">/emotionModule/events:o</port>
            <description>Each arrival, change of label, marker and other event.</description>
        </output>
        <output>
            <type>ImageRgb</type>
            <port carrier="fast_tcp">/emotionModule/image:o</port>
            <description>The annotated frame.</description>
        </output>
        <output>
            <type>Bottle</type>
            <port carrier="tcp">/emotionModule/gaze:o</port>
            <description>The attended face, for /iKinGazeCtrl/mono:i.</description>
        </output>
    </data>
</module>
