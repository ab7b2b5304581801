#!/bin/bash
# Fuzzes input formats with Jazzer, guided by coverage. Not part of CI.
# Usage: lab/fuzz.sh [SECONDS_EACH [FORMAT...]]      Default: 60 seconds on every format.
# Files put in connectors/target/fuzz/corpus/FORMAT join the seeds. Findings land in connectors/target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-60}
shift || true
work=$PWD/connectors/target/fuzz
jazzer=$work/jazzer-0.30.0.jar
harness=org.netverdict.connectors.FormatFuzzer
mkdir -p "$work"

[ -f "$jazzer" ] || mvn -B -q -N dependency:copy -Dartifact=com.code-intelligence:jazzer:0.30.0 -DoutputDirectory="$work"
classes=${FUZZ_CLASSPATH:-}
if [ -z "$classes" ]; then
  mvn -B -q -Dquick -pl connectors -am test-compile dependency:build-classpath -Dmdep.outputFile=target/fuzz.classpath
  classes=$PWD/connectors/target/test-classes:$PWD/connectors/target/classes:$(cat connectors/target/fuzz.classpath)
fi

formats=$(java -cp "$classes" $harness "$work/corpus")
status=0
cd "$work"
for format in ${*:-$formats}; do
  # The small heap and the time limit make unbounded allocation and hangs findings too.
  if java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$jazzer:$classes" com.code_intelligence.jazzer.Jazzer \
      --target_class=$harness --target_args="$format" --instrumentation_includes='org.netverdict.**' \
      --custom_hook_includes='org.netverdict.**' -max_total_time="$seconds" -timeout=10 -max_len=8192 \
      -artifact_prefix="$format-" "corpus/$format" >"$format.log" 2>&1; then
    echo "$format: $(grep '^Done ' "$format.log")"
  else
    echo "$format: FAILED, see $work/$format.log"
    status=1
  fi
done
exit $status
