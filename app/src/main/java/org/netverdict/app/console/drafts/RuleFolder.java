package org.netverdict.app.console.drafts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.api.ApiError;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.LiveRules;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;

/**
 * The site's rule folder, and how the service judges with it. The console sees only its editable
 * files: rules, tables, thresholds, exceptions, playbooks, lists and tests, as UTF-8 of at most 1
 * MiB. Threat lists are feeds, and the configuration and routes are never among them.
 *
 * @param path null if the site has none
 */
public record RuleFolder(
    @Nullable Path path,
    LiveRules live,
    RuleCompiler compiler,
    Map<String, String> overrides,
    Map<String, Path> models) {
  static final int LONGEST_FILE = 1 << 20;

  private static final String PART = "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.,()+ -]{0,99}";
  private static final Pattern NAME = Pattern.compile(PART + "(/" + PART + "){0,4}");
  private static final Pattern EDITABLE =
      Pattern.compile(
          "(?!(?i:lists/threats)(/|$))((?i:.*\\.(drl|csv)|(thresholds|exceptions|playbooks)\\.ya?ml)|(lists|(.*/)?tests)/.*)");

  /** Throws {@link UserError} unless a file of this name may be edited. */
  static void requireEditable(String name) {
    if (!isEditable(name)) {
      throw new UserError(
          Words.quoted(name)
              + " cannot be edited here; name a .drl or .csv file, thresholds.yaml,"
              + " exceptions.yaml, playbooks.yaml, or a file under tests/ or lists/ that is no"
              + " threat list");
    }
  }

  /** Returns the editable ones among some files, by name. */
  static NavigableMap<String, String> texts(RuleFiles files) {
    NavigableMap<String, String> texts = new TreeMap<>();
    for (String name : files.names()) {
      byte[] bytes = files.bytes(name);
      if (isEditable(name) && bytes.length <= LONGEST_FILE) {
        String text = new String(bytes, UTF_8);
        if (Arrays.equals(bytes, text.getBytes(UTF_8))) {
          texts.put(name, text);
        }
      }
    }
    return texts;
  }

  public CompiledRules inForce() {
    return (CompiledRules) live.current();
  }

  /** Takes the folder's own path out of a place or message. */
  public String relative(String text) {
    return path == null
        ? text
        : text.replaceAll(
            "(?<![\\w/])" + Pattern.quote(path + path.getFileSystem().getSeparator()), "");
  }

  /** Returns the files as they are now. */
  RuleFiles read() {
    return path == null ? RuleFiles.NONE : RuleFiles.read(path);
  }

  /** Compiles some files as the service would, or throws {@link UserError}. */
  CaseRunner cases(RuleFiles files) {
    return new CaseRunner(compiler, files, overrides, models);
  }

  Path requirePath() {
    if (path == null) {
      throw ApiError.conflict(
          "there is no rule folder to edit; name one with \"rules:\" in the configuration");
    }
    return path;
  }

  /**
   * Writes changes, unless a file is no longer as its change found it. Each new text is first put
   * beside its file under a hidden name, so that a full disk changes nothing.
   */
  void write(Map<String, Draft.FileChange> changes) {
    Map<Path, Path> parts = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, Draft.FileChange> change : changes.entrySet()) {
        String text = change.getValue().text();
        if (text != null) {
          Path named = requirePath().resolve(change.getKey());
          Path file = Files.exists(named) ? named.toRealPath() : named;
          Path part = file.resolveSibling("." + file.getFileName() + ".part");
          Files.createDirectories(file.toAbsolutePath().getParent());
          parts.put(part, file);
          if (Files.exists(file)) {
            Files.copy(
                file,
                part,
                StandardCopyOption.COPY_ATTRIBUTES,
                StandardCopyOption.REPLACE_EXISTING);
          }
          Files.writeString(part, text);
        }
      }
      for (Map.Entry<String, Draft.FileChange> change : changes.entrySet()) {
        Path file = requirePath().resolve(change.getKey());
        if (!Objects.equals(
            Files.exists(file) ? Files.readString(file) : null, change.getValue().base())) {
          throw Draft.overtaken(List.of(change.getKey()));
        }
      }
      for (Map.Entry<Path, Path> part : parts.entrySet()) {
        Files.move(part.getKey(), part.getValue(), StandardCopyOption.ATOMIC_MOVE);
      }
      for (Map.Entry<String, Draft.FileChange> change : changes.entrySet()) {
        if (change.getValue().text() == null) {
          Files.delete(requirePath().resolve(change.getKey()));
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("write the rules in " + path, e);
    } finally {
      parts.keySet().forEach(part -> part.toFile().delete());
    }
  }

  private static boolean isEditable(String name) {
    return NAME.matcher(name).matches() && EDITABLE.matcher(name).matches();
  }
}
