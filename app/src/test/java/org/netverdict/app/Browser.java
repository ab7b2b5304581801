package org.netverdict.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.netverdict.app.service.Await;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser from the PATH, which reaches loopback and nothing else. */
public final class Browser implements AutoCloseable {
  public static final int WIDE = 1400;
  public static final int NARROW = 380;

  public final RemoteWebDriver driver;

  private Browser(RemoteWebDriver driver) {
    this.driver = driver;
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
  }

  public static Browser chromium() {
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless=new",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    return new Browser(
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options));
  }

  public static Browser firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(program("firefox-esr").toPath())
            .addArguments("-headless", "--width=" + WIDE, "--height=900")
            .addPreference("network.dns.disabled", true);
    return new Browser(
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(program("geckodriver")).build(),
            options));
  }

  /** Opens a page afresh in Chromium, in light or dark. */
  public void open(Object address, int width, String colours) throws Exception {
    driver.get("about:blank");
    show(width, colours);
    driver.get(address.toString());
    settle();
  }

  /** Changes Chromium's screen under the open page. */
  public void show(int width, String colours) {
    ChromeDriver chromium = (ChromeDriver) driver;
    chromium.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    chromium.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
  }

  /** Waits until the page has all the data that it asked for. */
  public void settle() throws Exception {
    Await.until(
        "the page has loaded",
        () ->
            Boolean.TRUE.equals(
                driver.executeAsyncScript(
                    "setTimeout(() => arguments[0](document.body.ariaBusy === 'false'))")));
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public void click(String selector) throws Exception {
    click(By.cssSelector(selector));
  }

  /** Clicks the link or button that has this text. */
  public void press(String text) throws Exception {
    click(
        By.xpath("//*[self::a or self::button][not(@disabled)][normalize-space()='" + text + "']"));
  }

  /** Types wherever the focus is. */
  public void type(CharSequence... keys) throws Exception {
    new Actions(driver).sendKeys(keys).perform();
    settle();
  }

  /** Waits until some element holds the text, and returns all that this element says. */
  public String await(String selector, String text) throws Exception {
    List<String> seen = new ArrayList<>();
    try {
      Await.until(
          selector + " holds " + text,
          () -> {
            seen.clear();
            seen.addAll(texts(selector));
            return seen.stream().anyMatch(each -> each.contains(text));
          });
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + "\nThe page says: " + texts("body"), e);
    }
    return seen.stream().filter(each -> each.contains(text)).findFirst().orElseThrow();
  }

  /** Returns the text of each element that is there now, with single blanks. */
  public List<String> texts(String selector) {
    return strings(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText.replace(/\\s+/g,"
            + " ' ').trim())",
        selector);
  }

  /** Runs a script that returns a list. */
  public List<String> strings(String script, Object... arguments) {
    return ((List<?>) driver.executeScript(script, arguments))
        .stream().map(String::valueOf).toList();
  }

  /**
   * Returns Chromium's warnings and errors since the last call. They include whatever the content
   * security policy stopped and every request that failed, as any for another host does.
   */
  public List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Saves the screen under app/target/screenshots, and checks that nothing sticks out of it. */
  public void screenshot(String name) throws Exception {
    settle();
    driver.executeAsyncScript(
        "requestAnimationFrame(() => requestAnimationFrame(() =>"
            + " requestAnimationFrame(arguments[0])))");
    Path folder = Files.createDirectories(Cli.ROOT.resolve("app/target/screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    assertThat(driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .as(name + " fits the screen")
        .isEqualTo(true);
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** The page may be drawn anew between finding and clicking. */
  private void click(By target) throws Exception {
    Await.until(
        "the page has " + target,
        () -> {
          try {
            driver.findElement(target).click();
            return true;
          } catch (StaleElementReferenceException _) {
            return false;
          }
        });
    settle();
  }

  private static File program(String name) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, "needs " + name + " on the PATH");
    return found.orElseThrow(() -> new AssertionError(name + " is not on the PATH")).toFile();
  }
}
