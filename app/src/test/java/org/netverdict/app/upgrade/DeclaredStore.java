package org.netverdict.app.upgrade;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A store as the compiled code declares it. Reading the code finds those too that only some input
 * or cluster stage would open.
 */
record DeclaredStore(String name, int version, List<Class<?>> types) {
  private static final Set<String> DECLARING =
      Set.of("StoreSpec.<init>", "State.single", "Agenda.<init>", "Spool.<init>", "Remembered.of");

  static List<DeclaredStore> in(String className) throws IOException, ReflectiveOperationException {
    List<DeclaredStore> stores = new ArrayList<>();
    try (InputStream bytes =
        ClassLoader.getSystemResourceAsStream(className.replace('.', '/') + ".class")) {
      for (MethodModel method : ClassFile.of().parse(bytes.readAllBytes()).methods()) {
        List<ConstantDesc> constants = new ArrayList<>();
        for (CodeElement element : method.code().map(CodeModel::elementList).orElse(List.of())) {
          if (element instanceof ConstantInstruction constant) {
            constants.add(constant.constantValue());
          } else if (element instanceof InvokeInstruction call && declares(call)) {
            stores.add(of(className, constants));
            constants.clear();
          }
        }
      }
    }
    return stores;
  }

  private static boolean declares(InvokeInstruction call) {
    return DECLARING.contains(
        call.owner().asInternalName().replaceAll(".*/", "") + "." + call.name());
  }

  /** Each declaration ends with its name, perhaps its version, its types and perhaps a capacity. */
  private static DeclaredStore of(String className, List<ConstantDesc> constants)
      throws ReflectiveOperationException {
    List<Class<?>> types = new ArrayList<>();
    int version = 1;
    for (ConstantDesc constant : constants.reversed()) {
      if (constant instanceof ClassDesc type) {
        types.addFirst(load(type));
      } else if (constant instanceof Integer number && !types.isEmpty()) {
        version = number;
      } else if (constant instanceof String name && !types.isEmpty()) {
        return new DeclaredStore(name, version, types);
      }
    }
    assert !types.isEmpty() : className + " must declare each store with constant types";
    // It is named after an input's kind.
    return new DeclaredStore("\\w+", version, types);
  }

  private static Class<?> load(ClassDesc type) throws ReflectiveOperationException {
    String descriptor = type.descriptorString().replace('/', '.');
    return Class.forName(
        type.isArray() ? descriptor : descriptor.substring(1, descriptor.length() - 1),
        false,
        ClassLoader.getSystemClassLoader());
  }
}
