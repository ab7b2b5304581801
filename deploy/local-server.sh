# shellcheck shell=bash disable=SC2034
# Shared by local-elasticsearch and local-kafka, which source it.

fail() {
  echo "${0##*/}: $1" >&2
  exit 2
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v mvn >/dev/null || fail "Maven is needed to fetch the server."

# Prints the local files of a Maven artifact and of all it needs, as a class path.
# Arguments: group, artifact, version, type.
fetch() {
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/netverdict/$2-$3.path work
  if [ ! -s "$cache" ] || [ ! -f "$(cut -d: -f1 "$cache")" ]; then
    work=$(mktemp -d)
    cat >"$work/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion><groupId>local</groupId><artifactId>local</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version><type>$4</type></dependency>
  </dependencies>
</project>
POM
    mvn -B -q -f "$work/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath \
      -Dmdep.outputFile="$work/path" >&2 </dev/null || fail "$2 $3 could not be fetched."
    mkdir -p "${cache%/*}"
    mv "$work/path" "$cache"
    rm -r "$work"
  fi
  cat "$cache"
}

# Sets $folder to the given one, or to a temporary one that is removed once this process has gone.
use_folder() {
  folder=$1
  if [ -z "$folder" ]; then
    folder=$(mktemp -d)
    (
      trap '' INT TERM HUP
      while kill -0 $$ 2>/dev/null; do sleep 1; done
      rm -rf "$folder"
    ) </dev/null >/dev/null 2>&1 &
  fi
  mkdir -p "$folder"
  folder=$(cd "$folder" && pwd)
}
