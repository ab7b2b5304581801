package org.netverdict.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the archive as it is installed: in a path with spaces, through a link, and not as root. */
class ArchiveIT {
  private static final Path JAVA = Path.of(System.getProperty("java.home"));

  @TempDir static Path folder;

  @BeforeAll
  static void install() throws Exception {
    assumeTrue(Files.exists(Path.of("/bin/sh")), "needs a Unix shell");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path home = Files.createDirectory(folder.resolve("net verdict"));
    assertThat(
            new ProcessBuilder(
                    "tar",
                    "-xzf",
                    System.getProperty("archive"),
                    "--strip-components=1",
                    "-C",
                    home.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();
    Files.createSymbolicLink(folder.resolve("nv"), Path.of("net verdict/bin/netverdict"));
  }

  @Test
  void anOlderJavaGetsOneSentence() throws Exception {
    Path java = Files.createDirectories(folder.resolve("old/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"21.0.4+7\"' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwxr-xr-x"));

    assertThat(start(folder.resolve("old"), "demo").waitFor()).isEqualTo(2);
    assertThat(Files.readAllLines(folder.resolve("err")))
        .singleElement()
        .asString()
        .contains("Java 25 or later is needed", "is Java 21.0.4;");
  }

  private static Process start(Path java, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add("./nv");
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().putAll(Map.of("JAVA_HOME", java.toString(), "HOME", folder.toString()));
    return builder.start();
  }

  private static Cli run(Path java, String... arguments) throws Exception {
    Cli run =
        new Cli(
            start(java, arguments).waitFor(),
            Files.readString(folder.resolve("out")),
            Files.readString(folder.resolve("err")));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).doesNotContain("WARNING", "Exception");
    return run;
  }

  @Test
  void theDemoAndAnalyzeGiveTheVerdictsOfTheBuild() throws Exception {
    String expected = Cli.run("analyze", Cli.ROOT.resolve("sample-events"), "--out", "-").out();
    assertThat(run(JAVA, "analyze", "net verdict/sample-events", "--out", "-").out())
        .isNotEmpty()
        .isEqualTo(expected);
    assertThat(run(JAVA, "demo").out()).contains("situation compromised");
    assertThat(folder.resolve("netverdict-demo/verdicts.ndjson")).hasContent(expected);
    try (Stream<Path> cached = Files.list(folder.resolve(".cache/netverdict"))) {
      assertThat(cached)
          .anyMatch(file -> file.toString().endsWith(".aot") && file.toFile().length() > 0);
    }
  }

  @Test
  void theServiceJudgesADroppedScanAndStopsCleanlyOnASignal() throws Exception {
    Path site = folder.resolve("site");
    run(JAVA, "init", site.toString());
    Files.copy(
        Cli.ROOT.resolve("sample-events/cell-healthy.xml"),
        Files.createDirectories(site.resolve("scans")).resolve("cell.xml"));
    Process service = start(JAVA, "run", "--config", site.resolve("netverdict.yaml").toString());
    try {
      Path verdicts = site.resolve("verdicts.ndjson");
      for (int wait = 0;
          wait < 1200 && service.isAlive() && verdicts.toFile().length() == 0;
          wait++) {
        LockSupport.parkNanos(100_000_000);
      }
      service.destroy();
      assertThat(service.waitFor()).as(Files.readString(folder.resolve("err"))).isZero();
      assertThat(verdicts).content().contains("\"outcome\":\"port_blocking\"");
    } finally {
      service.destroyForcibly();
    }
  }

  @Test
  void itHoldsCompletionNoticesRulesAndAWindowsLauncher() {
    Path home = folder.resolve("net verdict");
    assertThat(home.resolve("completion/netverdict.bash"))
        .content()
        .contains("--timezone", "dead-letters");
    assertThat(home.resolve("THIRD-PARTY.txt")).content().contains("weka-stable", "drools-core");
    assertThat(
            Stream.of("bin/netverdict.cmd", "rules/packs/scan/rules.drl", "LICENSE")
                .map(home::resolve))
        .allMatch(Files::isRegularFile);
    assertThat(home.resolve("deploy/local-elasticsearch")).isExecutable();
  }
}
