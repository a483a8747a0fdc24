//! Facts as bytes. The watcher is built without any library, so this stands in for serde.

pub trait Wire: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    /// `None` if the bytes are damaged, as after a program wrote over them.
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! wire_struct {
    ($(#[$note:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$note])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name { $($(#[$doc])* pub $field: $type),* }

        impl Wire for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                $(self.$field.write(bytes);)*
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Wire::read(bytes)?),* })
            }
        }
    };
}

macro_rules! wire_enum {
    ($name:ident { $($(#[$doc:meta])* $tag:literal $variant:ident { $($field:ident: $type:ty),* },)* }) => {
        #[allow(clippy::large_enum_variant)]
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($(#[$doc])* $variant { $($field: $type),* }),* }

        impl Wire for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($field),* } => {
                        u64::write(&$tag, bytes);
                        $($field.write(bytes);)*
                    })*
                }
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                match u64::read(bytes)? {
                    $($tag => Some(Self::$variant { $($field: Wire::read(bytes)?),* }),)*
                    _ => None,
                }
            }
        }
    };
}

impl Wire for u64 {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?))
    }
}

impl Wire for i32 {
    fn write(&self, bytes: &mut Vec<u8>) {
        (*self as u64).write(bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(u64::read(bytes)? as Self)
    }
}

impl Wire for u8 {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        bytes.split_off_first().copied()
    }
}

impl Wire for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).write(bytes);
        bytes.extend(self.as_bytes());
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let length = u64::read(bytes)? as usize;
        Self::from_utf8(bytes.split_off(..length)?.into()).ok()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        (0..u64::read(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        u64::from(self.is_some()).write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(if u64::read(bytes)? == 0 { None } else { Some(T::read(bytes)?) })
    }
}
