from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('puzzles', '0011_withdraw_stock'),
    ]

    operations = [
        migrations.AddField(
            model_name='tileset',
            name='title',
            field=models.CharField(blank=True, editable=False, max_length=50, verbose_name='title'),
        ),
    ]
