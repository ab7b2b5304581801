package org.netverdict.app.console.drafts;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.api.Operation;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.app.incident.ExceptionDraft;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.Threshold;

/** The API's calls that read the rule folder through the caller's draft, and edit that draft. */
public record EditOperations(
    RuleFolder folder, Drafts drafts, Function<String, IncidentDetail> incidents) {
  private static final Pattern OWN_THRESHOLD = Pattern.compile("custom(\\.\\w{1,100}){1,4}");

  record FileEntry(String name, boolean drafted) {}

  /** The others are too large, not UTF-8 or threat lists, and are edited in the folder. */
  record FileList(boolean writable, List<FileEntry> files, List<String> others) {}

  record FileName(String name) {}

  /**
   * A file that is not there has empty text. An edit names the hash of the text that it replaces.
   */
  record FileText(
      String name, String text, String hash, Optional<List<TableCells.TableRow>> rows) {}

  record FileEdit(
      String name, String replaces, Optional<String> text, Optional<List<List<String>>> rows) {}

  record FileRemoval(String name, String replaces) {}

  /** The value is what the site sets; {@code --set} fixes one whatever the file says. */
  record ThresholdValue(
      String key,
      String about,
      String range,
      Optional<Double> min,
      Optional<Double> max,
      Optional<Double> shipped,
      Optional<String> value,
      Optional<Double> inForce,
      boolean fixed) {}

  record ThresholdList(String file, List<ThresholdValue> thresholds) {}

  /** With no value, the shipped one holds again. */
  record ThresholdEdit(String key, Optional<Double> value) {}

  record ExceptionList(String file, String hash, List<Map<String, String>> exceptions) {}

  record NewException(
      Optional<String> analysis,
      Optional<String> rule,
      Optional<String> outcome,
      Optional<String> subject,
      Optional<String> peer,
      Optional<String> signature,
      Optional<String> until,
      String reason) {}

  record ExceptionRemoval(int index, String replaces) {}

  record IncidentId(String id) {}

  public List<Operation<?, ?>> all() {
    UserRole analyst = UserRole.ANALYST;
    return List.of(
        Operation.get(
            "/draft/files",
            "The files of the rule folder, as your draft has them",
            Operation.Nothing.class,
            FileList.class,
            (user, _) -> files(user)),
        Operation.get(
            "/draft/file",
            "One file; a decision table also as rows",
            FileName.class,
            FileText.class,
            (user, given) -> file(drafts.view(user), given.name())),
        Operation.of(
            "PUT /draft/file",
            analyst,
            "Write a file in your draft, as text or as a table's rows",
            FileEdit.class,
            FileText.class,
            this::write),
        Operation.command(
            "DELETE /draft/file",
            analyst,
            "Delete a file in your draft",
            FileRemoval.class,
            (user, given) ->
                drafts.edit(
                    user,
                    view -> {
                      unchanged(view, given.name(), given.replaces());
                      return Map.of(given.name(), Optional.empty());
                    })),
        Operation.get(
            "/draft/thresholds",
            "Every threshold with its meaning, range and site-wide value",
            Operation.Nothing.class,
            ThresholdList.class,
            (user, _) -> thresholds(drafts.view(user))),
        Operation.command(
            "PUT /draft/thresholds/{key}",
            analyst,
            "Set a threshold for the whole site in your draft",
            ThresholdEdit.class,
            this::setThreshold),
        Operation.get(
            "/draft/exceptions",
            "The exceptions",
            Operation.Nothing.class,
            ExceptionList.class,
            (user, _) -> exceptions(drafts.view(user))),
        Operation.command(
            "POST /draft/exceptions",
            analyst,
            "Add an exception to your draft",
            NewException.class,
            this::addException),
        Operation.command(
            "DELETE /draft/exceptions/{index}",
            analyst,
            "Remove an exception in your draft; the first is 0",
            ExceptionRemoval.class,
            this::removeException),
        Operation.command(
            "POST /incidents/{id}/exception",
            analyst,
            "Add the narrowest exception for an incident, and its test, to your draft",
            IncidentId.class,
            this::except));
  }

  private void removeException(User user, ExceptionRemoval given) {
    drafts.edit(
        user,
        view -> {
          String name = settingsFile(view, "exceptions");
          return Map.of(
              name,
              Optional.of(
                  new YamlEdits(name, unchanged(view, name, given.replaces()))
                      .removeItem(given.index())));
        });
  }

  private FileList files(User user) {
    RuleFiles view = drafts.view(user);
    Set<String> editable = RuleFolder.texts(view).keySet();
    Set<String> drafted = drafts.of(user.name()).files().keySet();
    return new FileList(
        folder.path() != null,
        editable.stream().map(name -> new FileEntry(name, drafted.contains(name))).toList(),
        view.names().stream().filter(name -> !editable.contains(name)).toList());
  }

  private static FileText file(RuleFiles view, String name) {
    String text = text(view, name);
    return new FileText(
        name,
        text,
        Fingerprint.of(text),
        name.matches("(?i)(?!lists/|(.*/)?tests/).*\\.csv")
            ? TableCells.read(text)
            : Optional.empty());
  }

  private FileText write(User user, FileEdit given) {
    if (given.text().isPresent() == given.rows().isPresent()) {
      throw new UserError("give either \"text\" or \"rows\"");
    }
    drafts.edit(
        user,
        view -> {
          String replaced = unchanged(view, given.name(), given.replaces());
          return Map.of(
              given.name(),
              given.text().or(() -> given.rows().map(rows -> TableCells.write(rows, replaced))));
        });
    return file(drafts.view(user), given.name());
  }

  private ThresholdList thresholds(RuleFiles view) {
    String name = settingsFile(view, "thresholds");
    Map<String, String> values = new YamlEdits(name, text(view, name)).values();
    CompiledRules inForce = folder.inForce();
    Map<String, Threshold> declared = new LinkedHashMap<>();
    inForce.book().thresholds().forEach(threshold -> declared.put(threshold.key(), threshold));
    Set<String> known = Set.copyOf(declared.keySet());
    values.keySet().stream()
        .filter(OWN_THRESHOLD.asMatchPredicate())
        .forEach(key -> declared.putIfAbsent(key, own(key)));
    return new ThresholdList(
        name,
        declared.values().stream()
            .map(each ->
                new ThresholdValue(
                    each.key(),
                    each.about(),
                    each.range(),
                    Optional.of(each.least()).filter(least -> least > -Double.MAX_VALUE),
                    Optional.of(each.most()).filter(most -> most < Double.MAX_VALUE),
                    Optional.of(each.value()).filter(_ -> !each.key().startsWith("custom.")),
                    Optional.ofNullable(values.get(each.key())),
                    Optional.of(each.key()).filter(known::contains).map(inForce.thresholds()::of),
                    folder.overrides().containsKey(each.key())))
            .toList());
  }

  private void setThreshold(User user, ThresholdEdit given) {
    Threshold threshold =
        folder.inForce().book().thresholds().stream()
            .filter(each -> each.key().equals(given.key()))
            .findFirst()
            .or(() ->
                Optional.of(given.key())
                    .filter(OWN_THRESHOLD.asMatchPredicate())
                    .map(EditOperations::own))
            .orElseThrow(() -> ApiError.noSuch("threshold", given.key()));
    if (given
        .value()
        .filter(value -> !(value >= threshold.least() && value <= threshold.most()))
        .isPresent()) {
      throw new UserError(given.key() + " takes a number " + threshold.range());
    }
    drafts.edit(
        user,
        view -> {
          String name = settingsFile(view, "thresholds");
          YamlEdits yaml = new YamlEdits(name, text(view, name));
          String edited =
              given
                  .value()
                  .map(value -> yaml.set(given.key(), Threshold.plain(value)))
                  .orElseGet(() -> yaml.unset(given.key()));
          return Map.of(name, Optional.of(edited).filter(text -> !text.isEmpty()));
        });
  }

  private static ExceptionList exceptions(RuleFiles view) {
    String name = settingsFile(view, "exceptions");
    String text = text(view, name);
    return new ExceptionList(name, Fingerprint.of(text), new YamlEdits(name, text).items());
  }

  private void addException(User user, NewException given) {
    Map<String, String> fields = new LinkedHashMap<>();
    ApiJson.MAPPER
        .valueToTree(given)
        .forEachEntry((key, value) -> fields.put(key, value.asString().strip()));
    fields.values().removeIf(String::isEmpty);
    if (!fields.containsKey("reason") || Set.of("reason", "until").containsAll(fields.keySet())) {
      throw new UserError(
          "an exception needs a reason, and one of subject, peer, signature, analysis, rule and"
              + " outcome");
    }
    drafts.edit(
        user,
        view -> {
          String name = settingsFile(view, "exceptions");
          return Map.of(name, Optional.of(new YamlEdits(name, text(view, name)).addItem(fields)));
        });
  }

  private void except(User user, IncidentId given) {
    IncidentDetail incident = incidents.apply(given.id());
    drafts.edit(
        user,
        view -> {
          Map<String, Optional<String>> texts = new TreeMap<>();
          ExceptionDraft.proven(incident, view, folder::cases)
              .forEach((name, text) -> texts.put(name, Optional.of(text)));
          return texts;
        });
  }

  private static Threshold own(String key) {
    return new Threshold(key, 0, -Double.MAX_VALUE, Double.MAX_VALUE, "");
  }

  private static String settingsFile(RuleFiles view, String kind) {
    return view.names().stream()
        .filter(name -> name.matches("(?i)" + kind + "\\.ya?ml"))
        .findFirst()
        .orElse(kind + ".yaml");
  }

  private static String text(RuleFiles view, String name) {
    RuleFolder.requireEditable(name);
    String text = RuleFolder.texts(view).get(name);
    if (text == null && view.names().contains(name)) {
      throw new UserError(
          "only a UTF-8 file of up to 1 MiB can be edited here, and " + name + " is none");
    }
    return requireNonNullElse(text, "");
  }

  /** Returns a file's text, if that is still the one that the caller has seen. */
  private static String unchanged(RuleFiles view, String name, String hash) {
    String text = text(view, name);
    if (!Fingerprint.of(text).equals(hash)) {
      throw Draft.overtaken(List.of(name));
    }
    return text;
  }
}
