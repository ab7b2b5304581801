package org.netverdict.rules.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageCacheTest {
  @TempDir Path folder;

  @Test
  void aDamagedEntryOrAFolderThatOthersCanWriteIsNotUsed() throws IOException {
    PackageCache cache = new PackageCache(folder);
    cache.write("sound", new byte[] {1, 2});
    cache.write("cut", new byte[] {1, 2});
    Files.write(
        folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(folder.resolve("cut")), 33));

    assertThat(cache.read("sound")).contains(new byte[] {1, 2});
    assertThat(cache.read("cut")).isEmpty();

    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(cache.write("other", new byte[] {3})).isFalse();
    assertThat(cache.read("sound")).isEmpty();
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyTheEntry() throws IOException {
    PackageCache cache =
        new PackageCache(Files.createFile(folder.resolve("file")).resolve("cache"));

    assertThat(cache.write("key", new byte[] {1})).isFalse();
    assertThat(cache.read("key")).isEmpty();
  }
}
