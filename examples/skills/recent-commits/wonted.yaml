# yaml-language-server: $schema=../../../wonted.schema.json
description: Lists the subjects of a repository's recent commits, newest first.

parameters:
  days: { description: How far back to look, default: 7 }

steps:
  - run: git log --no-merges --format=%s "--since={{days}} days ago"
    parse: lines
