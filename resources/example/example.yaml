# The three figures of method.md, rescored from the outputs beside it. No model or network is needed.
reprise: 1
title: A teaching example
description: >-
  Three figures from a short method note that was written for teaching, and is not a publication. The items are
  generated, and the outputs were recorded from SmolLM2-135M-Instruct.
claims:
  # The note says all that is needed.
  - id: words
    model: SmolLM2-135M-Instruct
    benchmark: Word kinds
    metric: accuracy
    published: "40.0"
    item_count: 60
    data:
      files: words.jsonl
      join: { files: words-outputs.jsonl, on: id }
      id: id
      gold: answer
      response: output
    stated:
      parsing.parser: { value: strict_exact, quote: The whole response must equal the right word }
      scoring.compare: { value: string, quote: The whole response must equal the right word }

  # The note says neither how the answer is extracted nor how the three kinds are averaged, so both are tried.
  - id: sums
    model: SmolLM2-135M-Instruct
    benchmark: Sums
    metric: accuracy
    published: "33.2"
    item_count: 100
    data:
      files: sums.jsonl
      join: { files: sums-outputs.jsonl, on: id }
      id: id
      gold: answer
      response: output
      group: kind
    stated:
      scoring.compare: { value: number, quote: compare it with the right one by value }
    assumed:
      parsing.parser: { value: permissive_extract, reason: The note says only that the answer is extracted. }
      parsing.kind: { value: number, reason: Every right answer is a number. }
    candidates:
      parsing.parser: [permissive_extract, last_number, first_number]
      aggregation.average: [micro, macro]
    reasons:
      - { setting: parsing.parser, value: last_number, reason: A common rule in scripts for arithmetic. }
      - {
          setting: aggregation.average,
          value: macro,
          reason: "The three kinds differ in size, and the note names them.",
        }

  # The note names a parser that does not give its figure.
  - id: larger
    model: SmolLM2-135M-Instruct
    benchmark: Larger number
    metric: accuracy
    published: "48.8"
    item_count: 80
    data:
      files: larger.jsonl
      join: { files: larger-outputs.jsonl, on: id }
      id: id
      gold: answer
      response: output
    stated:
      parsing.parser: { value: last_number, quote: We take the last number in the response as the model's answer. }
    setups:
      - { scoring.compare: number }
      - { parsing.parser: first_number }
