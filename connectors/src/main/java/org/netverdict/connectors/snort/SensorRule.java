package org.netverdict.connectors.snort;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.RuleMetadata;

/** What one rule of a Snort or Suricata rule file says of its alerts. */
record SensorRule(long gid, long sid, RuleNames.Entry entry) {
  /** A rule that has been switched off may still have raised older alerts. */
  static final Pattern START =
      Pattern.compile(
          "[#\\s]*(?:alert|drop|sdrop|block|reject\\w*|react|rewrite|log|pass)\\s+[\\w-]+\\s*([^(]*)\\(");

  private static final Pattern HEADER = Pattern.compile("(\\S+) \\S+ -> (\\S+) \\S+");
  private static final Pattern HOME = Pattern.compile("(?<!!)\\$(?:HOME_NET|\\w+_SERVERS)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

  /** Returns null if the text is no rule with a sid. */
  static @Nullable SensorRule parse(String text) {
    Matcher start = START.matcher(text);
    if (!start.lookingAt()) {
      return null;
    }
    Map<String, String> options = options(text, start.end());
    String sid = options.getOrDefault("sid", "");
    if (!NUMBER.matcher(sid).matches()) {
      return null;
    }
    Map<String, String> metadata = new HashMap<>();
    for (String pair : options.getOrDefault("metadata", "").split(",", -1)) {
      String[] parts = pair.strip().split(" ", 2);
      metadata.putIfAbsent(parts[0], parts.length < 2 ? "" : parts[1].strip());
    }
    String target = options.getOrDefault("target", "");
    String flow = options.getOrDefault("flow", "");
    RuleMetadata said =
        new RuleMetadata(
            metadata.getOrDefault("signature_severity", ""),
            metadata.getOrDefault("confidence", ""),
            metadata.getOrDefault("attack_target", ""),
            metadata.getOrDefault("malware_family", ""),
            metadata.getOrDefault("mitre_tactic_name", ""),
            metadata.getOrDefault("mitre_technique_id", ""),
            target.isEmpty()
                ? ""
                : target.equals("src_ip") ? RuleMetadata.SOURCE : RuleMetadata.DESTINATION,
            home(start.group(1)),
            flow.contains("to_server") || flow.contains("from_client")
                ? Direction.TO_SERVER
                : flow.contains("to_client") || flow.contains("from_server")
                    ? Direction.TO_CLIENT
                    : Direction.UNKNOWN);
    String message =
        options.getOrDefault("msg", "").replaceAll("^\"|\"$", "").replaceAll("\\\\(.)", "$1");
    return new SensorRule(
        number(options.get("gid"), 1),
        Long.parseLong(sid),
        new RuleNames.Entry(
            message,
            options.getOrDefault("classtype", ""),
            (int) Math.min(number(options.get("priority"), 0), 255),
            said));
  }

  /** Splits at semicolons that are not escaped. Several {@code metadata} options are joined. */
  private static Map<String, String> options(String text, int from) {
    Map<String, String> options = new HashMap<>();
    int start = from;
    for (int at = from; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
      if (text.charAt(at) == ';') {
        String[] parts = text.substring(start, at).split(":", 2);
        String name = parts[0].strip();
        if (parts.length == 2
            && !(name.equals("metadata") && options.getOrDefault(name, "").length() > 10_000)) {
          options.merge(
              name,
              parts[1].strip(),
              (first, next) -> name.equals("metadata") ? first + "," + next : first);
        }
        start = at + 1;
      }
    }
    return options;
  }

  private static String home(String header) {
    Matcher ends = HEADER.matcher(header.strip().replaceAll(",\\s+", ",").replaceAll("\\s+", " "));
    if (!ends.matches()) {
      return "";
    }
    boolean source = HOME.matcher(ends.group(1)).find();
    boolean destination = HOME.matcher(ends.group(2)).find();
    return source == destination ? "" : source ? RuleMetadata.SOURCE : RuleMetadata.DESTINATION;
  }

  private static long number(@Nullable String text, long otherwise) {
    return text != null && NUMBER.matcher(text).matches() ? Long.parseLong(text) : otherwise;
  }
}
