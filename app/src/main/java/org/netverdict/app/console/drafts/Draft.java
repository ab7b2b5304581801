package org.netverdict.app.console.drafts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.report.FileDiff;
import org.netverdict.core.Fingerprint;
import org.netverdict.rules.RuleFiles;

/**
 * One user's changes to the rule folder.
 *
 * @param reason empty until it is submitted; any edit takes it back
 * @param review the last one, or null if there has been an edit since
 */
public record Draft(
    String author,
    Instant updated,
    NavigableMap<String, FileChange> files,
    String reason,
    @Nullable Review review) {

  /** A file as its author found it and wants it. Null stands for no file. */
  record FileChange(@Nullable String base, @Nullable String text) {}

  static Draft blank(String author) {
    return new Draft(author, Instant.now(), new TreeMap<>(), "", null);
  }

  static ApiError overtaken(List<String> names) {
    return ApiError.conflict(
        "someone has changed "
            + String.join(", ", names)
            + " since this edit began, and nothing was overwritten");
  }

  public boolean isSubmitted() {
    return !reason.isEmpty();
  }

  /** Returns the folder as it would be with these changes. */
  RuleFiles over(RuleFiles folder) {
    Map<String, byte[]> contents = new TreeMap<>();
    folder.names().forEach(name -> contents.put(name, folder.bytes(name)));
    files.forEach((name, change) ->
        contents.compute(
            name, (_, _) -> change.text() == null ? null : change.text().getBytes(UTF_8)));
    return RuleFiles.of(folder.folder().toString(), contents);
  }

  /** Returns the files that are no longer as the author found them. */
  List<String> conflicts(RuleFiles folder) {
    Map<String, String> now = RuleFolder.texts(folder);
    return files.entrySet().stream()
        .filter(file -> !Objects.equals(file.getValue().base(), now.get(file.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns a hash of what a review looks at: these changes, and the folder under them. */
  String fingerprint(RuleFiles folder) {
    return Fingerprint.of(
        Versions.hashes(RuleFolder.texts(folder)), Versions.hashes(RuleFolder.texts(over(folder))));
  }

  List<FileDiff> diffs() {
    return files.entrySet().stream()
        .map(file -> FileDiff.of(file.getKey(), file.getValue().base(), file.getValue().text()))
        .toList();
  }
}
