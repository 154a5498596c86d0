# yaml-language-server: $schema=../../../wonted.schema.json
description: >-
  Turns rough meeting notes into minutes, with decisions and action items.
  Use when the user asks for minutes, or to write up a meeting.
triggers:
  keywords: [meeting minutes, 会议纪要]

parameters:
  notes: { type: file, description: The notes or the transcript }
  date: { description: The day of the meeting, default: "{{today}}" }

steps:
  - id: meeting
    model: |
      These are the notes of a meeting on {{date}}. Give its title, what was decided,
      and each action item with its owner and the day on which it is due.

      {{notes}}
    returns:
      title: string
      decisions: [string]
      actions: [{ task: string, owner: string, due: string }]

  - output: |
      # {{meeting.title}}, {{date}}

      ## Decisions
  - each: meeting.decisions
    as: decision
    do:
      - output: "- {{decision}}"

  - output: "\n## Action items"
  - if: size(meeting.actions) == 0
    then:
      - output: None.
    else:
      - each: meeting.actions
        as: action
        do:
          - output: "- [ ] {{action.task}} ({{action.owner}}, by {{action.due}})"

style:
  tone: plain and short, without who said what

checks:
  - says: Every action item has an owner
    holds: meeting.actions.all(action, action.owner != "")
  - says: Dates are written YYYY-MM-DD
    holds: meeting.actions.all(action, isDate(action.due))
