# Its context is the repository's root.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev

FROM node:22-bookworm-slim
# The sandbox, in which a worker runs skills' tests.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json /app/wonted.schema.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/suites suites
RUN install -d -m 700 -o node -g node /var/lib/wonted
ENV WONTED_HOME=/var/lib/wonted
USER node
ENTRYPOINT ["node", "/app/dist/cli.cjs"]
