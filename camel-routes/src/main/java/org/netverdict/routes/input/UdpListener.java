package org.netverdict.routes.input;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.merge.Feed;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Threads;

/** Takes datagrams: flows or syslog. Its thread does nothing but empty the socket into a queue. */
final class UdpListener implements Transport {
  private static final int LONGEST_DATAGRAM = 65536;
  private static final int WANTED_SOCKET_BYTES = 64 << 20;
  private static final int SMALL_SOCKET_BYTES = 2 << 20;
  private static final int LONGEST_NAP_MILLIS = 5;
  private static final Duration BETWEEN_DROP_CHECKS = Duration.ofSeconds(1);

  private final ListenAddress address;
  private final AllowedSenders senders;
  private final List<JournalledQueue> queues = new ArrayList<>();
  private final List<JournalledQueue> unannounced = new ArrayList<>();
  private @Nullable Thread receiver;
  private volatile boolean listening = true;

  UdpListener(Section settings) {
    address = settings.get("udp", ListenAddress::parse).orElse(ListenAddress.UNSET);
    senders = AllowedSenders.from(settings);
  }

  @Override
  public String describe() {
    return "udp " + address;
  }

  @Override
  public void open(InputContext context) throws IOException {
    JournalledQueue flows = JournalledQueue.forFlows(context);
    JournalledQueue text = JournalledQueue.forSyslog(context);
    DatagramChannel channel = DatagramChannel.open();
    try {
      channel.setOption(StandardSocketOptions.SO_RCVBUF, WANTED_SOCKET_BYTES);
      channel.bind(address.socket()).configureBlocking(false);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
    queues.addAll(List.of(flows, text));
    unannounced.addAll(queues);
    receiver = Threads.start(describe(), () -> receive(channel, flows, text, context.account()));
  }

  @Override
  public List<Feed> newFeeds() {
    // Most ports get only one kind, and the merge need not know of the other.
    List<Feed> feeds = new ArrayList<>();
    unannounced.removeIf(queue -> !queue.isEmpty() && feeds.add(queue));
    return feeds;
  }

  @Override
  public void checkpointed() {
    queues.forEach(JournalledQueue::checkpointed);
  }

  @Override
  public void stopListening() {
    listening = false;
    if (receiver != null) {
      Threads.join(receiver, Duration.ofSeconds(1));
    }
  }

  @Override
  public void close() {
    stopListening();
    queues.forEach(JournalledQueue::close);
  }

  private void receive(
      DatagramChannel channel, JournalledQueue flows, JournalledQueue text, InputAccount account) {
    MessageBuffer buffer =
        new MessageBuffer(ByteBuffer.allocateDirect(4 * LONGEST_DATAGRAM), LONGEST_DATAGRAM);
    MessageBuffer lines =
        new MessageBuffer(ByteBuffer.allocate(4 * LONGEST_DATAGRAM), LONGEST_DATAGRAM);
    try (channel;
        Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_READ);
      // A millisecond for each megabyte leaves most of the socket's buffer for the JVM's pauses.
      int megabytes = channel.getOption(StandardSocketOptions.SO_RCVBUF) >> 20;
      Duration nap = Duration.ofMillis(Math.max(1, Math.min(LONGEST_NAP_MILLIS, megabytes)));
      long kernelDrops = 0;
      long lastCheck = System.nanoTime();
      while (listening) {
        fill(channel, buffer, lines, account);
        int count = buffer.count() + lines.count();
        boolean full = buffer.isFull() || lines.isFull();
        pass(buffer, flows, account);
        pass(lines, text, account);
        if (count == 0) {
          selector.select(key -> {}, 100);
        } else if (!full) {
          // A nap gathers the next datagrams for one wake-up instead of one each.
          LockSupport.parkNanos(nap.toNanos());
        }
        if (!full && System.nanoTime() - lastCheck > BETWEEN_DROP_CHECKS.toNanos()) {
          lastCheck = System.nanoTime();
          kernelDrops += countKernelDrops(channel, kernelDrops, account);
        }
      }
    } catch (IOException e) {
      account.trouble("cannot receive on " + address + ": " + UserError.reason(e));
    }
  }

  private static void pass(MessageBuffer buffer, JournalledQueue queue, InputAccount account) {
    int count = buffer.count();
    if (count > 0 && !queue.offer(buffer.take(), Duration.ZERO)) {
      account.drop(count);
    }
  }

  private void fill(
      DatagramChannel channel, MessageBuffer buffer, MessageBuffer lines, InputAccount account)
      throws IOException {
    InetSocketAddress lastPeer = null;
    Address sender = Address.v4(0);
    while (!buffer.isFull()
        && !lines.isFull()
        && channel.receive(buffer.bytes()) instanceof InetSocketAddress peer) {
      if (!peer.equals(lastPeer)) {
        lastPeer = peer;
        sender = Address.of(peer.getAddress());
      }
      if (!senders.admit(sender, account)) {
        buffer.discardMessage();
      } else if (buffer.isText()) {
        buffer.moveMessage(lines, sender);
      } else {
        buffer.keepMessage(sender);
      }
    }
  }

  /** Counts and returns the new drops that Linux reports for this port. */
  private long countKernelDrops(DatagramChannel channel, long known, InputAccount account)
      throws IOException {
    String port = String.format(Locale.ROOT, ":%04X", address.socket().getPort());
    long drops = 0;
    for (Path table : List.of(Path.of("/proc/self/net/udp"), Path.of("/proc/self/net/udp6"))) {
      for (String line : Files.isReadable(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] columns = line.contains(port) ? line.strip().split(" +", -1) : new String[0];
        if (columns.length > 2 && columns[1].endsWith(port)) {
          drops += Long.parseLong(columns[columns.length - 1]);
        }
      }
    }
    if (drops <= known) {
      return 0;
    }
    account.drop(drops - known);
    if (channel.getOption(StandardSocketOptions.SO_RCVBUF) < SMALL_SOCKET_BYTES) {
      account.note("the socket's buffer overflowed; run \"sysctl -w net.core.rmem_max=67108864\"");
    }
    return drops - known;
  }
}
