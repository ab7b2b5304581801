# From the root of a checkout: docker build -f deploy/docker/Dockerfile -t netverdict .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip package \
    && mkdir /opt/netverdict \
    && tar -xzf app/target/netverdict-*.tar.gz -C /opt/netverdict --strip-components=1

FROM eclipse-temurin:25-jre
COPY --from=build /opt/netverdict /opt/netverdict
RUN useradd --system --uid 10001 --create-home --home-dir /var/lib/netverdict netverdict
USER 10001
WORKDIR /var/lib/netverdict
VOLUME /var/lib/netverdict
ENV JAVA_OPTS=-XX:MaxRAMPercentage=70
ENTRYPOINT ["/opt/netverdict/bin/netverdict"]
CMD ["run", "--config", "/etc/netverdict/netverdict.yaml"]
