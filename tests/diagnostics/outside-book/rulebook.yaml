format: 1
name: test
games:
  peek: {question: play, situation: notes.txt}
