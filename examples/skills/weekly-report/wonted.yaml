# yaml-language-server: $schema=../../../wonted.schema.json
description: >-
  Writes the weekly report from this week's commits, and mails it if a recipient is given.
  Use when the user asks for their weekly report.
triggers:
  keywords: [weekly report, 周报]
  times:
    - cron: 0 16 * * FRI

parameters:
  to: { description: Who gets it by mail, default: "" }

steps:
  - id: commits
    skill: recent-commits
  - id: shipped
    skill: report-section
    with: { heading: Shipped, prefix: "feat:", subjects: "{{commits}}" }
  - id: fixed
    skill: report-section
    with: { heading: Fixed, prefix: "fix:", subjects: "{{commits}}" }
  - output: |
      # Week ending {{today}}

      {{shipped}}

      {{fixed}}

  - if: to != ""
    then:
      - id: send
        run: mail -s "Weekly report, {{today}}" {{to}}
        input: "{{output}}"

checks:
  - says: It has at least one item
    holds: output.contains("\n- ")
