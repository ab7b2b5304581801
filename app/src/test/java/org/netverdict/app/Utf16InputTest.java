package org.netverdict.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Utf16InputTest {
  @Test
  void textThatWindowsSavedAsUtf16IsRefusedWithTheRemedy(@TempDir Path folder) throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("counts.csv"),
            "\ufefftime,host,packets\n0,a,1\n",
            StandardCharsets.UTF_16LE);
    Cli run = Cli.run("parse", table);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("UTF-16", "save it as UTF-8");
  }
}
