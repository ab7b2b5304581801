package org.netverdict.training.situation;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.situation.Stage;
import org.netverdict.training.model.CsvRow;

/** Finds the state that an alert's label, or its signature's stage in a label file, stands for. */
final class StageLabels {
  private static final Map<Stage, String> NAMES =
      Map.of(
          Stage.GOOD,
          "good normal benign false_positive non_malicious -",
          Stage.PROBED,
          "probed network_scans service_scans service_scan dns_scan network_scan traceroute"
              + " host_disc service_disc vuln_disc info_disc surfing",
          Stage.ATTACKED,
          "attacked dirb wpscan brute_force_creds priv_esc user_priv_esc root_priv_esc acct_manip"
              + " arbitrary_code_exe remote_service_exp public_app_exp trusted_org_exp network_dos"
              + " end_point_dos",
          Stage.COMPROMISED,
          "compromised webshell webshell_cmd webshell_upload online_cracking escalated_sudo_session"
              + " cracking crack_passwords reverse_shell privilege_escalation attacker_change_user"
              + " escalated_sudo_command service_stop dnsteal command_and_control lateral_movement"
              + " data_delivery data_exfiltration data_manipulation data_destruction"
              + " resource_hijacking");

  private final Map<String, Stage> byName = new HashMap<>();
  private final Map<String, Stage> bySignature = new HashMap<>();

  /** Reads a file with the columns stage and either signature or label, if there is one. */
  StageLabels(@Nullable Path file) {
    NAMES.forEach(
        (stage, names) -> Stream.of(names.split(" ", -1)).forEach(name -> byName.put(name, stage)));
    if (file != null) {
      CsvRow.read(file, this::add);
    }
  }

  /** Of several stages parted by a bar, the mildest stands, as the only one that is certain. */
  private void add(CsvRow row) {
    Stage stage =
        Collections.min(Stream.of(row.text("stage").split("\\|", -1)).map(this::named).toList());
    if (row.has("label")) {
      byName.put(row.text("label").toLowerCase(Locale.ROOT), stage);
    } else {
      bySignature.put(row.text("signature"), stage);
    }
  }

  @Nullable Stage of(IdsAlert alert) {
    return alert.label().isEmpty()
        ? bySignature.get(alert.signature().name())
        : named(alert.label());
  }

  private Stage named(String label) {
    Stage stage = byName.get(label.strip().toLowerCase(Locale.ROOT));
    if (stage == null) {
      throw new ModelException(
          "the label "
              + Words.quoted(label)
              + " stands for no state; use good, probed, attacked or compromised, or map it in a"
              + " --labels file with the columns label and stage");
    }
    return stage;
  }
}
