# yaml-language-server: $schema=../../../wonted.schema.json
description: Writes one section of a report, from the commit subjects of one type.

parameters:
  heading: { description: The section's heading }
  prefix: { description: "How those subjects start, like `fix:`" }
  subjects: { type: list, description: Commit subjects in the conventional form }

steps:
  - output: "## {{heading}}"
  - if: subjects.exists(subject, subject.startsWith(prefix))
    then:
      - each: >-
          subjects.filter(subject, subject.startsWith(prefix))
          .map(subject, subject.substring(size(prefix)).trim())
        as: change
        do:
          - output: "- {{change}}"
    else:
      - output: Nothing this time.
