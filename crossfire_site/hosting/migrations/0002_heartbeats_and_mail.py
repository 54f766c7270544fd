from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('hosting', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Downtime',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateTimeField()),
                ('until', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Heartbeat',
            fields=[
                ('part', models.CharField(choices=[('web', 'Web'), ('bots', 'Bots'), ('chores', 'Chores'), ('backup', 'Backup'), ('mail', 'Mail'), ('restore', 'Restore')], max_length=16, primary_key=True, serialize=False)),
                ('at', models.DateTimeField(null=True)),
                ('fault', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='QueuedMail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=32)),
                ('facts', models.JSONField()),
                ('queued_at', models.DateTimeField()),
                ('due_at', models.DateTimeField(db_index=True)),
                ('failures', models.PositiveIntegerField(default=0)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('kind', 'facts'), name='each_mail_once')],
            },
        ),
    ]
