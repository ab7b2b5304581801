package org.netverdict.app.console.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, a tilde stands for the end of a line. */
class YamlEditsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                      | scan.d_thres: 0.7~
          '# 😀 ours'                             | '# 😀 ours~scan.d_thres: 0.7~'
          '# 😀~scan: {d_thres: 0.5} # why~'      | '# 😀~scan: {d_thres: 0.7} # why~'
          'scan:~  d_thres: "0.5"~  noise_ms: 3~' | 'scan:~  d_thres: 0.7~  noise_ms: 3~'
          '  ddos: {a: 1}~'                       | '  ddos: {a: 1}~  scan.d_thres: 0.7~'
          '{}'                                    | '{scan.d_thres: 0.7}'
          'cells:~  x: {scan: {d_thres: 1}}~'     | 'cells:~  x: {scan: {d_thres: 1}}~scan.d_thres: 0.7~'
          """)
  void settingAThresholdChangesNothingElse(String before, String after) {
    assertThat(yaml(before).set("scan.d_thres", "0.7")).isEqualTo(after.replace('~', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'a: 1~scan.d_thres: 0.5~# end~'       | 'a: 1~# end~'
          'scan: {d_thres: 0.5, noise_ms: 3}'   | 'scan: {noise_ms: 3}'
          'scan: {noise_ms: 3, d_thres: 0.5}'   | 'scan: {noise_ms: 3}'
          'scan:~  d_thres: 0.5~'               | 'scan:~  {}~'
          'scan:~  d_thres: 0.5~  noise_ms: 3~' | 'scan:~  noise_ms: 3~'
          """)
  void unsettingLeavesTheRest(String before, String after) {
    assertThat(yaml(before).unset("scan.d_thres")).isEqualTo(after.replace('~', '\n'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# none",
        "[]",
        "\ufeff- {subject: a}\r\n",
        "  - subject: a~    reason: b",
        "subject: a~reason: b~",
        "[{subject: a}]"
      })
  void anAddedEntryReadsBackAsItWasTyped(String before) {
    Map<String, String> entry =
        Map.of("signature", "*x: {y}, \"z\" # no\n- {a: b}", "reason", "null");
    List<Map<String, String>> items = new YamlEdits("", yaml(before).addItem(entry)).items();
    assertThat(items)
        .hasSize(yaml(before).items().size() + 1)
        .contains(entry)
        .containsAll(yaml(before).items());
  }

  @Test
  void removingAnEntryKeepsTheCommentOfTheNext() {
    assertThat(yaml("# all~- subject: a~  reason: x - y~# about b~- {subject: b}~").removeItem(0))
        .isEqualTo("# all\n# about b\n- {subject: b}\n");
  }

  private static YamlEdits yaml(String text) {
    return new YamlEdits("test.yaml", text.replace('~', '\n'));
  }
}
