package org.netverdict.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.Browser.NARROW;
import static org.netverdict.app.Browser.WIDE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Browser;
import org.netverdict.app.service.Await;
import org.openqa.selenium.Keys;

/** With {@code -Dlooks}, each screen is also saved in dark and at a phone's width. */
class ConsolePageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)></script>";

  @TempDir static Path folder;
  private static ConsoleSite site;
  private static Browser browser;

  @BeforeAll
  static void start() throws Exception {
    browser = Browser.chromium();
    site = new ConsoleSite(folder, "assets: [{address: 10.0.1.1, name: \"" + MARKUP + "\"}]\n");
  }

  @AfterEach
  void thePageLoggedNoErrorAndShowedNoMarkup() throws Exception {
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.texts("img")).isEmpty();
    site.call("pat", "DELETE /api/drafts/ann");
  }

  @AfterAll
  static void stop() {
    Stream.ofNullable(browser).forEach(Browser::close);
    Stream.ofNullable(site).forEach(ConsoleSite::close);
  }

  @Test
  void anIncidentAppearsByItselfIsTriagedByKeyboardAndItsBlockIsApprovedAndUndone()
      throws Exception {
    logIn("ann", "/?q=203.0.113.1");
    browser.await("#count", "No incident matches");
    site.attack(MARKUP, "203.0.113.1", "10.0.1.2");
    site.compromise("203.0.113.1", "10.0.1.1");
    browser.await("#incidents li:first-child", "10.0.1.1 compromised");
    browser.click("#incidents .row");
    browser.click("#samples summary");
    browser.await("#samples", "alerts.log");
    browser.await("#detail .actions", "proposed");
    assertThat(browser.texts(".actions button")).isEmpty();
    browser.type("a");
    browser.await("#standing", "acknowledged");
    browser.type("i");
    answer("pat");
    browser.await("#incidents li:first-child", "@pat");
    browser.type("n");
    answer(MARKUP);
    browser.await("#history", "ann noted: " + MARKUP);
    look("incidents");
    browser.click("#standing a");
    assertThat(browser.await("#case", "in the order of time"))
        .containsSubsequence(MARKUP, "10.0.1.1 compromised");
    look("case");

    logIn("pat", "/actions");
    browser.await(".actions", "203.0.113.1");
    look("actions");
    browser.press("Approve");
    look("dialog");
    answer("");
    Await.until("it is blocked", () -> blocked().contains("203.0.113.1"));
    browser.press("Undo");
    answer("a mistake");
    Await.until("it is free again", () -> !blocked().contains("203.0.113.1"));
    browser.click(".actions td:nth-child(2) a");
    browser.await("#host", "outside the home networks");
    browser.type("*", "c");
    answer("cleaned");
    browser.await("#notice", "Closed");
    assertThat(site.incident("10.0.1.1", "compromised").get("resolution").asString())
        .isEqualTo("resolved");
    assertThat(site.incident("10.0.1.2", "attacked").get("status").asString()).isEqualTo("closed");

    logIn("wall", "/?host=10.0.1.1");
    browser.await("#host", MARKUP);
    browser.await("#standing", "closed: resolved");
    assertThat(browser.texts("#triage, .tick")).isEmpty();
    look("host");
    browser.press("Health");
    browser.await("main", "alerts.log");
    look("health");
    browser.press("Log out");
    browser.await("#login", "Your token");
    look("login");
  }

  @Test
  void aRuleIsWrittenWithHelpReplayedApprovedByAnotherAndFires() throws Exception {
    site.alert("[1:77:1] Knock [**]", "203.0.113.2:1", "10.0.2.1:2222");
    logIn("ann", "/rules/files");
    browser.press("New file");
    answer("knock.drl");
    browser.click("nv-editor .ace_scroller");
    browser.type("rule \"Knock\" when $a : AlertGroup(destinationPo");
    browser.await(".ace_autocomplete", "whole number");
    browser.screenshot("console-completion");
    browser.type(Keys.TAB);
    browser.await("nv-editor", "AlertGroup(destinationPort)");
    browser.type(
        " == 2222, countLastMinut >= 1", Keys.END, "\nthen verdicts.raise(\"knock\", $a);\nend ");
    browser.await("#mistakes", "did you mean \"countLastMinute\"");
    browser.find(".ace_gutter-cell.ace_error");
    look("editor");
    browser.driver.executeScript(
        "const e = ace.edit(document.querySelector('nv-editor > div'));"
            + " e.setValue(e.getValue().replace('Minut ', 'Minute '))");
    browser.await("#draft", "knock.drl. Nothing");
    browser.press("Check, test and replay");
    browser.await(".findings", "1 added, 0 removed");
    look("draft");
    browser.press("See them");
    browser.await("#detail", "10.0.2.1 knock");
    look("replay");
    browser.press("← Back to the draft");
    browser.press("Submit for approval");
    answer(MARKUP);
    browser.await(".draft", "waits for another approver");
    assertThat(site.rule("knock.drl")).doesNotExist();

    logIn("pat", "/rules/drafts");
    browser.press("Approve and go live");
    assertThat(browser.await("#versions li:first-child .row", "live"))
        .contains(MARKUP, "by ann, approved by pat");
    look("versions");
    site.alert("[1:77:1] Knock [**]", "203.0.113.2:1", "10.0.2.2:2222");
    browser.press("In force");
    browser.await("#rules details", "Knock yours");
    look("rules");
    browser.press("Incidents");
    browser.await("#incidents", "10.0.2.2 knock");
  }

  @Test
  void formsAndTheGridEditOneDraftAndAFalsePositiveAddsItsException() throws Exception {
    site.attack("WEB-ATTACKS shell command attempt", "203.0.113.3", "10.0.3.1");
    site.incident("10.0.3.1", "attacked");
    logIn("ann", "/?q=10.0.3.1");
    browser.await("#detail", "10.0.3.1 attacked");
    browser.type("f");
    answer("our own scanner");
    browser.press("Draft an exception");
    browser.await(".draft", "our own scanner");

    browser.press("Thresholds");
    browser.find("[name='scan.d_thres']").sendKeys(Keys.END, "5", Keys.TAB);
    browser.await("#draft", "thresholds.yaml");
    browser.await(".threshold", "in force: 0.6");
    look("thresholds");
    browser.press("Exceptions");
    browser.press("Add an exception");
    browser.find("[name=subject]").sendKeys("10.0.0.9");
    browser.find("[name=reason]").sendKeys(MARKUP, Keys.ENTER);
    browser.await("#exceptions", MARKUP);
    look("exceptions");

    browser.press("Files");
    browser.press("New file");
    answer("services.csv");
    browser.click("#grid tr:nth-child(2) input");
    browser.type(
        "Database", Keys.TAB, "5432", Keys.TAB, ">= 10", Keys.TAB, "db_burst", Keys.TAB, "hihg");
    browser.await("#grid .remark", "hihg");
    look("grid");
    assertThat(site.json("wall", "GET /api/drafts").at("/drafts/0/files").toString())
        .contains(
            "+Database,5432,>= 10,db_burst,hihg,",
            "+scan: {d_thres: 0.65}  # a noisy cell",
            "subject: 10.0.0.9");
  }

  @Test
  void firefoxTriagesAndTakesAnEditToLive() throws Exception {
    site.attack("WEB-ATTACKS shell command attempt", "203.0.113.4", "10.0.4.1");
    try (Browser firefox = Browser.firefox()) {
      firefox.driver.get(site.url() + "/#/?q=10.0.4.1");
      firefox.find("[name=token]").sendKeys("the-token-of-ann", Keys.ENTER);
      firefox.await("#detail", "State probabilities");
      firefox.find("#timeline canvas");
      firefox.press("Acknowledge");
      firefox.await("#standing", "acknowledged");
      firefox.screenshot("console-firefox");
      firefox.driver.get(site.url() + "/#/rules/files?file=lists/admins.txt");
      firefox.click("nv-editor .ace_scroller");
      firefox.type("10.0.0.1");
      firefox.press("Check, test and replay");
      firefox.press("Submit for approval");
      firefox.find("dialog[open] input").sendKeys("our admins", Keys.ENTER);
      firefox.await(".draft", "submitted");
      firefox.driver.get(site.url() + "/#token=the-token-of-pat");
      firefox.await("#user", "pat");
      firefox.press("Rules 1");
      firefox.press("Approve and go live");
      firefox.await("#versions li:first-child .row", "our admins live");
    }
    assertThat(site.rule("lists/admins.txt")).hasContent("10.0.0.1");
  }

  private static void logIn(String user, String view) throws Exception {
    browser.open(site.url() + "/#token=the-token-of-" + user, WIDE, "light");
    browser.await("#user", user);
    assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
    browser.driver.get(site.url() + "/#" + view);
    browser.settle();
  }

  /** Types into the dialog's field that has the focus, and sends it. */
  private static void answer(String text) throws Exception {
    browser.find("dialog[open]");
    browser.type(text + Keys.ENTER);
    Await.until(
        "the dialog has closed",
        () -> {
          assertThat(browser.texts("dialog .problem")).isEmpty();
          return browser.texts("dialog").isEmpty();
        });
    browser.settle();
  }

  private static String blocked() throws IOException {
    Path file = folder.resolve("blocked.txt");
    return Files.exists(file) ? Files.readString(file) : "";
  }

  private static void look(String screen) throws Exception {
    assertThat(browser.texts("img")).isEmpty();
    if (System.getProperty("looks") != null) {
      browser.screenshot("console-" + screen);
      browser.show(WIDE, "dark");
      browser.screenshot("console-" + screen + "-dark");
      browser.show(NARROW, "light");
      browser.screenshot("console-" + screen + "-phone");
      browser.show(WIDE, "light");
      browser.settle();
    }
  }
}
