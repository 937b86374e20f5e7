from emotion_module.cli.program import program

program()
