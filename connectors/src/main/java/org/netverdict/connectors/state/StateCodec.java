package org.netverdict.connectors.state;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.Codec;
import org.netverdict.core.state.Superseded;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonTypeIdResolver;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.dataformat.cbor.CBORMapper;
import tools.jackson.dataformat.cbor.CBORWriteFeature;

/** Turns what stores hold into CBOR and back, by stored names. Thread-safe. */
public final class StateCodec {
  /** For the modules that do not depend on this one. */
  public static final Codec INSTANCE =
      new Codec() {
        @Override
        public byte[] encode(Object value) {
          return StateCodec.encode(value);
        }

        @Override
        public <T> T decode(byte[] bytes, Class<T> type) throws IOException {
          return StateCodec.decode(bytes, type);
        }
      };

  private static final ObjectMapper MAPPER =
      CBORMapper.builder()
          .annotationIntrospector(new StoredAsIntrospector())
          .changeDefaultVisibility(visible ->
              visible
                  .with(Visibility.NONE)
                  .withFieldVisibility(Visibility.ANY)
                  .withCreatorVisibility(Visibility.ANY)
                  .withScalarConstructorVisibility(Visibility.ANY))
          .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
          // A key is found by its bytes, so its fields keep the order in which they are declared.
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          // With it, a class's ordinary constructor would be taken for the way to restore it.
          .disable(MapperFeature.DETECT_PARAMETER_NAMES)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
          .addModule(valueTypes())
          .addMixIn(Event.class, Named.class)
          .addMixIn(Fact.class, Named.class)
          .build();

  private static final ObjectWriter WRITER = MAPPER.writer();

  /** At full width, keys sort as their numbers do. */
  private static final ObjectWriter LONG_WRITER =
      WRITER.without(CBORWriteFeature.WRITE_MINIMAL_INTS);

  @JsonTypeInfo(use = JsonTypeInfo.Id.CUSTOM, property = "@c")
  @JsonTypeIdResolver(StoredTypes.class)
  private interface Named {}

  private StateCodec() {}

  public static byte[] encode(Object value) {
    return (value instanceof Long ? LONG_WRITER : WRITER).writeValueAsBytes(value);
  }

  public static <T> T decode(byte[] bytes, Class<T> type) throws IOException {
    try {
      return MAPPER.readValue(bytes, type);
    } catch (JacksonException | IllegalArgumentException e) {
      throw new IOException(
          e instanceof JacksonException jackson ? jackson.getOriginalMessage() : e.getMessage(), e);
    }
  }

  private static SimpleModule valueTypes() {
    SimpleModule module = new SimpleModule();
    module.addAbstractTypeMapping(Set.class, LinkedHashSet.class);
    module.setDeserializerModifier(new Upgrading());
    pair(module, Address.class, Address::high, Address::low, Address::new);
    pair(module, Instant.class, Instant::getEpochSecond, Instant::getNano, Instant::ofEpochSecond);
    pair(module, Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds);
    return module;
  }

  /** Saves a type as two whole numbers. */
  private static <T> void pair(
      SimpleModule module,
      Class<T> type,
      ToLongFunction<T> first,
      ToLongFunction<T> second,
      BiFunction<Long, Long, T> join) {
    module.addSerializer(
        type,
        new ValueSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializationContext context) {
            out.writeArray(new long[] {first.applyAsLong(value), second.applyAsLong(value)}, 0, 2);
          }
        });
    module.addDeserializer(
        type,
        new ValueDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) {
            in.nextToken();
            long left = in.getLongValue();
            in.nextToken();
            long right = in.getLongValue();
            in.nextToken();
            return join.apply(left, right);
          }
        });
  }

  private static final class Upgrading extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> plain) {
      return Superseded.class.isAssignableFrom(bean.getBeanClass()) ? new ToCurrent(plain) : plain;
    }
  }

  private static final class ToCurrent extends DelegatingDeserializer {
    ToCurrent(ValueDeserializer<?> plain) {
      super(plain);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> plain) {
      return new ToCurrent(plain);
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
      return ((Superseded<?>) super.deserialize(in, context)).current();
    }
  }
}
