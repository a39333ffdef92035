FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts/build-page.mjs scripts/
COPY bin bin
COPY commands commands
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
ENV NODE_ENV=production DATABASE_URL=sqlite:///data/tallyho.sqlite HEALTH_PORT=8080
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json LICENSE ./
COPY scenarios scenarios
COPY docs/help docs/help
COPY docs/rules docs/rules
COPY examples examples
RUN chmod +x dist/bin/tallyho.js && ln -s /app/dist/bin/tallyho.js /usr/local/bin/tallyho && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s --timeout=15s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.HEALTH_PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
CMD ["tallyho", "serve"]
