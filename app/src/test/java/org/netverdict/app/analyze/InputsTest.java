package org.netverdict.app.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;

class InputsTest {
  @TempDir Path folder;

  private static String alert(int second) {
    return "05/01/26-10:00:%02d.000000  [**] [1:100:1] ET SCAN probe [**] [Priority: 2] {TCP} 198.51.100.7:4000 -> 10.0.0.5:22\n"
        .formatted(second);
  }

  private static byte[] gzipped(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void aFolderOfRotatedLogsGivesTheVerdictsOfOneLog() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.writeString(logs.resolve("alert"), alert(30));
    Files.writeString(logs.resolve("alert.1"), alert(20));
    Files.write(logs.resolve("alert.2.gz"), gzipped(alert(5)));
    Files.write(logs.resolve("alert.2.gz"), gzipped(alert(10)), StandardOpenOption.APPEND);
    Files.writeString(logs.resolve("alert.3"), "");
    Files.writeString(logs.resolve("snort.pid"), "4711\n");
    Path whole =
        Files.writeString(folder.resolve("whole"), alert(5) + alert(10) + alert(20) + alert(30));
    Cli run = Cli.run("analyze", logs, logs.resolve("alert.1"), "--out", "-");
    assertThat(run.status()).isZero();
    assertThat(run.out()).isNotEmpty().isEqualTo(Cli.run("analyze", whole, "--out", "-").out());
    assertThat(run.err())
        .contains("alert.2.gz (snort): 2 alerts", "snort.pid: not of a known format");
  }

  @Test
  void manyRotatedLogsAreEachReadOnceInTimeOrder() throws IOException {
    for (int second = 0; second < 50; second++) {
      Files.writeString(folder.resolve("alert." + (50 - second)), alert(second));
    }
    assertThat(Cli.run("analyze", folder).out())
        .contains("10:00:00Z  situation probed", "50 files (snort): 50 alerts")
        .doesNotContain("late");
  }

  @Test
  void aDamagedLineIsNamedAndTheRestIsJudged() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("alert"),
            alert(1) + alert(2).replace("10.0.0.5", "10.0.0.555") + alert(3));
    Cli run = Cli.run("analyze", log);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith(log + ":2: ");
    assertThat(run.out()).contains("situation probed", "2 alerts", "1 record");
  }

  @Test
  void aCutGzipKeepsWhatWasWhole() throws IOException {
    byte[] bytes = gzipped(alert(1) + alert(2));
    Cli run =
        Cli.run(
            "parse",
            Files.write(folder.resolve("alert.gz"), Arrays.copyOf(bytes, bytes.length - 4)));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.documents()).hasSize(2);
    assertThat(run.err()).contains("the gzip data is cut short");
  }

  @Test
  void aMissingFileIsOneSentenceAndLeavesTheLastOutputAlone() throws IOException {
    Path out = Files.writeString(folder.resolve("out"), "earlier verdicts");
    Cli run = Cli.run("analyze", folder.resolve("nothing"), "--out", out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err().lines())
        .containsExactly(
            "netverdict: "
                + folder.resolve("nothing")
                + ": cannot be read: no such file or folder");
    assertThat(out).hasContent("earlier verdicts");
  }

  @Test
  void aMissingFileCostsNoOtherInput() throws IOException {
    Cli run =
        Cli.run(
            "analyze",
            folder.resolve("nothing"),
            Files.writeString(folder.resolve("alert"), alert(1)),
            "--out",
            "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.verdicts()).containsExactly("situation probed 10.0.0.5");
  }

  @Test
  void anInputIsNeverOverwrittenByTheVerdicts() throws IOException {
    Path log = Files.writeString(folder.resolve("alert"), alert(1));
    assertThat(Cli.run("analyze", log, "--out", log).err()).contains("is also an input");
    assertThat(log).hasContent(alert(1));
  }

  @Test
  void verdictsMayBeWrittenIntoTheFolderThatIsReadAgainAndAgain() throws IOException {
    Files.writeString(folder.resolve("alert"), alert(1));
    for (int round = 0; round < 2; round++) {
      assertThat(Cli.run("analyze", folder, "--out", folder.resolve("verdicts.ndjson")).status())
          .isZero();
      assertThat(Files.readAllLines(folder.resolve("verdicts.ndjson"))).hasSize(1);
    }
  }

  @Test
  void aSignatureCannotDriveTheTerminal() throws IOException {
    Path log =
        Files.writeString(folder.resolve("alert"), alert(1).replace("probe", "probe \u001b[2J"));
    assertThat(Cli.run("analyze", log).out()).contains("probe ?[2J").doesNotContain("\u001b");
  }

  @Test
  void alertsThatTouchNoHomeNetworkSaySoAndNameTheSetting() throws IOException {
    Path log =
        Files.writeString(folder.resolve("alert"), alert(1).replace("10.0.0.5", "192.0.2.5"));
    Path config = Files.writeString(folder.resolve("site.yaml"), "home_networks: [10.0.0.0/8]\n");

    assertThat(Cli.run("analyze", log, "--config", config).out())
        .contains("No verdicts.", "home_networks");
    assertThat(Cli.run("analyze", log).out())
        .contains("probed  192.0.2.5", "to be home networks: 192.0.2.0/24");
  }
}
