package org.netverdict.app.console.drafts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.app.report.Report;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.rules.RuleFiles;
import tools.jackson.databind.JsonNode;

/**
 * Each user's one draft, and its way to live: edited, reviewed, submitted, approved. Only its
 * author edits a draft, so whoever else approves it is a second person. Thread-safe.
 */
public final class Drafts {
  private static final int MOST_FILES = 200;
  private static final long MOST_CHARACTERS = 16 << 20;
  private static final int LONGEST_REASON = 2_000;

  private final Path store;
  private final RuleFolder folder;
  private final Versions versions;
  private final boolean needSecondPerson;
  private final Map<String, Draft> byAuthor = new TreeMap<>();
  private long revision;

  /** Takes up the saved drafts, or throws {@link UserError}. */
  public Drafts(Path store, RuleFolder folder, Versions versions, boolean needSecondPerson) {
    this.store = store;
    this.folder = folder;
    this.versions = versions;
    this.needSecondPerson = needSecondPerson;
    for (Path file : StoredJson.list(store)) {
      Draft draft = StoredJson.read(file, Draft.class);
      byAuthor.put(draft.author(), draft);
    }
  }

  public boolean needSecondPerson() {
    return needSecondPerson;
  }

  public synchronized long revision() {
    return revision;
  }

  public synchronized List<Draft> all() {
    return List.copyOf(byAuthor.values());
  }

  synchronized Draft of(String author) {
    return byAuthor.getOrDefault(author, Draft.blank(author));
  }

  synchronized Draft existing(String author) {
    return Optional.ofNullable(byAuthor.get(author))
        .orElseThrow(() -> ApiError.noSuch("draft of", author));
  }

  /** Returns the folder as a user sees it, through their draft. */
  RuleFiles view(User user) {
    return of(user.name()).over(folder.read());
  }

  /**
   * Edits a user's draft. The edit is given their view, and returns new texts, or none to delete.
   */
  synchronized void edit(User user, Function<RuleFiles, Map<String, Optional<String>>> edit) {
    folder.requirePath();
    RuleFiles present = folder.read();
    Map<String, String> texts = RuleFolder.texts(present);
    Draft draft = of(user.name());
    NavigableMap<String, Draft.FileChange> files = new TreeMap<>(draft.files());
    edit.apply(draft.over(present))
        .forEach((name, text) -> {
          RuleFolder.requireEditable(name);
          if ((present.names().contains(name) && !texts.containsKey(name))
              || text.orElse("").getBytes(UTF_8).length > RuleFolder.LONGEST_FILE) {
            throw new UserError(
                "only a UTF-8 file of up to 1 MiB can be edited here, and " + name + " is none");
          }
          Draft.FileChange earlier = files.remove(name);
          String base = earlier != null ? earlier.base() : texts.get(name);
          if (!Objects.equals(base, text.orElse(null))) {
            files.put(name, new Draft.FileChange(base, text.orElse(null)));
          }
        });
    long characters =
        files.values().stream()
            .mapToLong(file -> requireNonNullElse(file.text(), "").length())
            .sum();
    if (files.size() > MOST_FILES || characters > MOST_CHARACTERS) {
      throw new UserError("a draft may change " + MOST_FILES + " files, with 16 MiB in all");
    }
    if (!files.equals(draft.files())) {
      save(new Draft(user.name(), Instant.now(), files, "", null));
    }
  }

  /** Takes one file out of a draft or, with no name, all. An approver may discard another's. */
  synchronized void discard(User user, String author, Optional<String> name) {
    if (!user.name().equals(author)
        && (name.isPresent() || !user.role().includes(UserRole.APPROVER))) {
      throw new ApiError(
          403, "only its author edits a draft, and only an approver discards another's");
    }
    NavigableMap<String, Draft.FileChange> files = new TreeMap<>(existing(author).files());
    name.ifPresentOrElse(files::remove, files::clear);
    save(new Draft(author, Instant.now(), files, "", null));
  }

  /** Keeps a review with the report of its replay, unless the draft was edited meanwhile. */
  synchronized void reviewed(Draft draft, Review review, Optional<Report> replay) {
    Draft now = existing(draft.author());
    if (!now.files().equals(draft.files())) {
      throw ApiError.conflict("the draft was edited during its review; review it again");
    }
    replay.ifPresent(
        report -> StoredJson.writeBytes(file(draft.author(), ".replay"), report.data().toBytes()));
    save(new Draft(now.author(), now.updated(), now.files(), now.reason(), review));
  }

  synchronized JsonNode replay(String author) {
    Review review = existing(author).review();
    if (review == null || !review.mistakes().isEmpty()) {
      throw ApiError.conflict("this draft has not been replayed; review it first");
    }
    return ApiJson.MAPPER.readTree(file(author, ".replay"));
  }

  synchronized void submit(User user, String reason) {
    if (reason.isBlank() || reason.length() > LONGEST_REASON) {
      throw new UserError("give a reason of up to " + Words.count(LONGEST_REASON, "character"));
    }
    Draft draft = existing(user.name());
    save(
        new Draft(
            draft.author(),
            Instant.now(),
            draft.files(),
            reason.strip(),
            passedReview(draft, folder.read())));
  }

  /** Writes a submitted draft into the folder, if it is still what the approver saw. */
  synchronized Versions.Version approve(User user, String author, String reviewId) {
    Draft draft = existing(author);
    if (needSecondPerson && user.name().equals(author)) {
      throw new ApiError(403, "a draft needs a second person: another approver must approve yours");
    }
    RuleFiles present = folder.read();
    if (!passedReview(draft, present).id().equals(reviewId)) {
      throw ApiError.conflict("the draft has changed since you saw it; look at it again");
    }
    if (!draft.isSubmitted()) {
      throw ApiError.conflict("its author has not submitted this draft");
    }
    Versions.Version version = versions.publish(draft, present, user.name());
    save(Draft.blank(author));
    return version;
  }

  private static Review passedReview(Draft draft, RuleFiles present) {
    List<String> conflicts = draft.conflicts(present);
    if (!conflicts.isEmpty()) {
      throw Draft.overtaken(conflicts);
    }
    Review review = draft.review();
    if (review == null || !review.id().equals(draft.fingerprint(present))) {
      throw ApiError.conflict("the draft has not been reviewed against the rules as they are now");
    }
    if (!review.mistakes().isEmpty()) {
      throw ApiError.conflict(
          "the draft failed its review: " + review.mistakes().getFirst().message());
    }
    return review;
  }

  private void save(Draft draft) {
    if (draft.files().isEmpty()) {
      Stream.of(".json", ".replay")
          .forEach(ending -> file(draft.author(), ending).toFile().delete());
      byAuthor.remove(draft.author());
    } else {
      StoredJson.write(file(draft.author(), ".json"), draft);
      byAuthor.put(draft.author(), draft);
    }
    revision++;
  }

  private Path file(String author, String ending) {
    return store.resolve(Fingerprint.of(author) + ending);
  }
}
