//! Constants that many entities share, and that an inspector can still open and edit.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use bevy::reflect::tuple_struct::{TupleStruct, TupleStructFieldIter, TupleStructInfo, tuple_struct_partial_eq};
use bevy::reflect::utility::GenericTypeInfoCell;
use bevy::reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectMut, ReflectOwned, ReflectRef,
    Reflectable, TypeInfo, TypePath, TypeRegistration, TypeRegistry, Typed, UnnamedField,
};

/// An `Arc<T>` that reflects as a tuple struct holding `T`, where Bevy would show an `Arc` as opaque.
/// Editing it through reflection first gives it a copy of its own.
#[derive(TypePath, Clone, Debug, Default)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }

    pub fn make_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Reflectable + Clone> TupleStruct for Shared<T> {
    fn field(&self, index: usize) -> Option<&dyn PartialReflect> {
        (index == 0).then(|| T::as_partial_reflect(self))
    }

    fn field_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        (index == 0).then(|| self.make_mut().as_partial_reflect_mut())
    }

    fn field_len(&self) -> usize {
        1
    }

    fn iter_fields(&self) -> TupleStructFieldIter<'_> {
        TupleStructFieldIter::new(self)
    }
}

impl<T: Reflectable + Clone> Typed for Shared<T> {
    fn type_info() -> &'static TypeInfo {
        static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
        CELL.get_or_insert::<Self, _>(|| {
            TypeInfo::TupleStruct(TupleStructInfo::new::<Self>(&[UnnamedField::new::<T>(0)]))
        })
    }
}

impl<T: Reflectable + Clone> GetTypeRegistration for Shared<T> {
    fn get_type_registration() -> TypeRegistration {
        TypeRegistration::of::<Self>()
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<T>();
    }
}

impl<T: Reflectable + FromReflect + Clone> FromReflect for Shared<T> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        T::from_reflect(value.reflect_ref().as_tuple_struct().ok()?.field(0)?).map(Self::new)
    }
}

impl<T: Reflectable + Clone> PartialReflect for Shared<T> {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        value.reflect_ref().as_tuple_struct()?.field(0).map_or(Ok(()), |inner| self.make_mut().try_apply(inner))
    }

    fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> {
        tuple_struct_partial_eq(self, value)
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        ReflectRef::TupleStruct(self)
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        ReflectMut::TupleStruct(self)
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        ReflectOwned::TupleStruct(self)
    }
}

impl<T: Reflectable + Clone> Reflect for Shared<T> {
    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self = value.take()?;
        Ok(())
    }
}
