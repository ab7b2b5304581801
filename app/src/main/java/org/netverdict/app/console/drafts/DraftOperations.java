package org.netverdict.app.console.drafts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.Operation;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.app.report.FileDiff;
import org.netverdict.rules.RuleFiles;
import tools.jackson.databind.JsonNode;

/** The API's calls that take a draft to live, and those on the versions that have been. */
public record DraftOperations(
    RuleFolder folder, Drafts drafts, Reviewer reviewer, Versions versions) {
  private static final int VERSIONS_A_PAGE = 50;

  record Mistakes(List<Review.RuleMistake> mistakes) {}

  /**
   * A draft.
   *
   * @param conflicts the files that someone else has changed since its author did
   * @param review null unless it is of this draft over the folder as it is now
   */
  record DraftState(
      String author,
      Instant updated,
      String reason,
      List<FileDiff> files,
      List<String> conflicts,
      @Nullable Review review) {}

  record DraftList(List<DraftState> drafts) {}

  record Author(String author) {}

  record Discarding(String author, Optional<String> file) {}

  record Submission(String reason) {}

  record Approval(String author, String review) {}

  record VersionSearch(Optional<Integer> below) {}

  /** Says also which is the latest, and whether the service has taken it up. */
  record VersionList(List<Versions.Version> versions, int latest, boolean inForce) {}

  record VersionNumber(int number) {}

  record VersionDetail(Versions.Version version, List<FileDiff> files) {}

  public List<Operation<?, ?>> all() {
    UserRole analyst = UserRole.ANALYST;
    return List.of(
        Operation.of(
            "GET /draft/mistakes",
            analyst,
            "Check your draft",
            Operation.Nothing.class,
            Mistakes.class,
            (user, _) -> new Mistakes(reviewer.check(drafts.of(user.name())))),
        Operation.get(
            "/drafts",
            "Every user's draft",
            Operation.Nothing.class,
            DraftList.class,
            (_, _) -> list()),
        Operation.of(
            "POST /drafts/{author}/review",
            analyst,
            "Check and test a draft, and replay the recent events through it",
            Author.class,
            Review.class,
            (_, given) -> review(drafts.existing(given.author()))),
        Operation.get(
            "/drafts/{author}/replay",
            "The verdicts that a reviewed draft changes, as the report page holds them",
            Author.class,
            JsonNode.class,
            (_, given) -> drafts.replay(given.author())),
        Operation.command(
            "POST /draft/submit",
            analyst,
            "Submit your reviewed draft for approval",
            Submission.class,
            (user, given) -> drafts.submit(user, given.reason())),
        Operation.of(
            "POST /drafts/{author}/approve",
            UserRole.APPROVER,
            "Write a submitted draft into the rule folder; name the id of the review that you saw",
            Approval.class,
            Versions.Version.class,
            (user, given) -> drafts.approve(user, given.author(), given.review())),
        Operation.command(
            "DELETE /drafts/{author}",
            analyst,
            "Discard your draft or one file of it; an approver may discard any draft",
            Discarding.class,
            (user, given) -> drafts.discard(user, given.author(), given.file())),
        Operation.get(
            "/versions",
            "The versions of the rule folder, 50 at a time, the newest first",
            VersionSearch.class,
            VersionList.class,
            (_, search) -> versions(search)),
        Operation.get(
            "/versions/{number}",
            "A version, and what it changed",
            VersionNumber.class,
            VersionDetail.class,
            (_, given) ->
                new VersionDetail(versions.get(given.number()), versions.diffs(given.number()))),
        Operation.command(
            "POST /versions/{number}/restore",
            analyst,
            "Make a draft that restores a version",
            VersionNumber.class,
            this::restore));
  }

  private DraftList list() {
    RuleFiles present = folder.read();
    return new DraftList(drafts.all().stream().map(draft -> state(draft, present)).toList());
  }

  private static DraftState state(Draft draft, RuleFiles present) {
    Review review = draft.review();
    return new DraftState(
        draft.author(),
        draft.updated(),
        draft.reason(),
        draft.diffs(),
        draft.conflicts(present),
        review != null && review.id().equals(draft.fingerprint(present)) ? review : null);
  }

  private Review review(Draft draft) {
    Reviewer.Reviewed reviewed = reviewer.review(draft);
    drafts.reviewed(draft, reviewed.review(), reviewed.replay());
    return reviewed.review();
  }

  private VersionList versions(VersionSearch search) {
    Versions.Version latest = versions.get(versions.latest());
    return new VersionList(
        versions.below(search.below().orElse(Integer.MAX_VALUE), VERSIONS_A_PAGE),
        latest.number(),
        latest.files().equals(Versions.hashes(RuleFolder.texts(folder.live().files()))));
  }

  private void restore(User user, VersionNumber given) {
    Map<String, String> wanted = versions.texts(given.number());
    drafts.edit(
        user,
        view -> {
          if (!drafts.of(user.name()).files().isEmpty()) {
            throw ApiError.conflict("you have a draft; discard it or let it go live first");
          }
          Map<String, String> present = RuleFolder.texts(view);
          if (present.equals(wanted)) {
            throw ApiError.conflict("the rule folder holds this version already");
          }
          Map<String, Optional<String>> texts = new TreeMap<>();
          present.keySet().forEach(name -> texts.put(name, Optional.empty()));
          wanted.forEach((name, text) -> texts.put(name, Optional.of(text)));
          return texts;
        });
  }
}
