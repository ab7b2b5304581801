#!/bin/bash
# Fuzzes every registered input format with Jazzer, guided by coverage. Not part of CI.
# Usage: lab/fuzz.sh [SECONDS [SEED_FILE...]]      Default: 600 seconds.
# The corpus and any findings are kept in connectors/target/fuzz.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
seconds=${1:-600}
shift || true
work=$root/connectors/target/fuzz
harness=org.netverdict.connectors.FormatFuzzer
version=0.30.0

classes=${FUZZ_CLASSPATH:-}
if [ -z "$classes" ]; then
  mvn -B -q -f "$root" -Dquick -pl connectors -am test-compile dependency:build-classpath -Dmdep.outputFile=target/fuzz.classpath
  classes=$root/connectors/target/test-classes:$root/connectors/target/classes:$(cat "$root/connectors/target/fuzz.classpath")
fi
for part in jazzer jazzer-api; do
  [ -f "$work/$part-$version.jar" ] ||
    mvn -B -q -f "$root" -N dependency:copy -Dartifact=com.code-intelligence:$part:$version -DoutputDirectory="$work"
  classes=$work/$part-$version.jar:$classes
done

java -XX:TieredStopAtLevel=1 -cp "$classes" $harness "$work/inputs" "$@"
cd "$work"
# The small heap and the time limit make unbounded allocation and hangs findings too.
exec java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$classes" com.code_intelligence.jazzer.Jazzer \
  --target_class=$harness --instrumentation_includes='org.netverdict.**' --custom_hook_includes='org.netverdict.**' \
  --keep_going=20 -max_total_time="$seconds" -timeout=120 -max_len=4096 -print_final_stats=1 inputs
